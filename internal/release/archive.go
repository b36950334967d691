package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// A member is one file of an archive.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp is the date of every member, so that archives can be reproduced.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func packZip(folder string, members []member) ([]byte, error) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, m := range members {
		header := &zip.FileHeader{Name: folder + "/" + m.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(m.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return b.Bytes(), err
}

func packTar(folder string, members []member) ([]byte, error) {
	var b bytes.Buffer
	compressor := gzip.NewWriter(&b)
	archive := tar.NewWriter(compressor)
	for _, m := range members {
		header := &tar.Header{Name: folder + "/" + m.name, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: stamp}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return b.Bytes(), err
}
