package model

import (
	"slices"

	"github.com/wasp-warfare/waspcheck/spec"
)

const supplyScript = "Server/Module/supplyMission/playerObjectsList.sqf"

// placeholderUID is that of the row with which the supply list starts.
const placeholderUID = "0"

// A listRow is a row of the list in which supply missions look up their player.
type listRow struct {
	uid   spec.UID
	body  *entity
	token *conn // the connection that registered
}

// register sends a client's entry, and has the server put it in the list.
func (w *world) register(c *conn, body *entity) {
	c.registeredAs = body
	w.toServer(func() {
		t := w.newThread(spec.RoleRegister, c, supplyScript)
		t.at(1).emit(spec.Registered{Conn: c.id})
		t.start(func() { t.at(17).before(spec.BeforeAny, func() { w.enterInList(t, listRow{c.uid, body, c}) }) })
	})
}

func (w *world) enterInList(t *thread, row listRow) {
	if !w.has(StaleListRows) && row.body.player != row.token {
		return // its sender has left or respawned since
	}
	i := slices.IndexFunc(w.supplyList, func(r listRow) bool { return r.uid == row.uid })
	if i < 0 || w.isNull(row.body) {
		w.supplyList = append(w.supplyList, row)
		w.reportList(t.at(34))
		return
	}
	if w.has(ListIndexReset) {
		i = 0
	}
	old := w.supplyList[i]
	if w.supplyList[i] = row; old.uid != row.uid || old.body != row.body {
		w.reportList(t.at(32))
	}
}

func (w *world) dropListRows(t *thread, drop func(listRow) bool) {
	if slices.ContainsFunc(w.supplyList, drop) {
		w.supplyList = slices.DeleteFunc(w.supplyList, drop)
		w.reportList(t)
	}
}

func (w *world) reportList(t *thread) {
	rows := make([]spec.ListRow, 0, len(w.supplyList))
	for _, row := range w.supplyList {
		switch {
		case row.uid == placeholderUID:
		case w.isNull(row.body):
			rows = append(rows, spec.ListRow{UID: row.uid})
		default:
			rows = append(rows, spec.ListRow{UID: row.uid, Body: row.body.id})
		}
	}
	t.emit(spec.ListChanged{Rows: rows})
}
