package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A timelineDrawing has a row for each lane and a column for each step. Columns
// show order, not time: a race of a millisecond and a wait of a minute belong
// to one story. A rule between two columns marks where the clock moved.
type timelineDrawing struct {
	Width, Height int
	Left          int // where the lanes' labels end
	Lanes         []laneShape
	Steps         []stepShape
	Instants      []instantShape
	Path          string // joins the steps in order
}

type laneShape struct {
	Name, Label string
	Colour      string
	Y           int
	From, To    int // its first and last step
}

type stepShape struct {
	Entry
	Number int
	When   string
	At     string
	Colour string
	X, Y   int
}

type instantShape struct {
	Label string
	X     int
}

func drawTimeline(entries []Entry) *timelineDrawing {
	if len(entries) == 0 {
		return nil
	}
	const top, laneHeight, labelChars, charWidth, minColumn, maxColumn = 24, 34, 34, 7, 32, 110
	d := &timelineDrawing{Width: drawingWidth}
	for _, e := range entries {
		d.Left = max(d.Left, 30+charWidth*utf8.RuneCountInString(oneLine(e.Lane, labelChars)))
	}
	column := min(max((d.Width-d.Left)/len(entries), minColumn), maxColumn)
	d.Width = max(d.Width, d.Left+column*len(entries))

	var path strings.Builder
	labelEnd, labelled := 0, 0 // of the last instant that has a label
	for i, e := range entries {
		x := d.Left + column*i + column/2
		row := slices.IndexFunc(d.Lanes, func(l laneShape) bool { return l.Name == e.Lane })
		if row < 0 {
			row = len(d.Lanes)
			d.Lanes = append(d.Lanes, laneShape{Name: e.Lane, Label: oneLine(e.Lane, labelChars),
				Colour: paletteColour(row), Y: top + laneHeight*row + laneHeight/2, From: x})
		}
		lane := &d.Lanes[row]
		lane.To = x
		step := stepShape{Entry: e, Number: i + 1, When: seconds(e.Time), At: shortPlace(e.File, e.Line),
			Colour: lane.Colour, X: x, Y: lane.Y}
		if i == 0 {
			fmt.Fprintf(&path, "M%d %d", x, lane.Y)
		} else {
			middle := x - column/2
			fmt.Fprintf(&path, "C%d %d %d %d %d %d", middle, d.Steps[i-1].Y, middle, lane.Y, x, lane.Y)
		}
		if i == 0 || step.When != d.Steps[i-1].When {
			instant := instantShape{X: x - column/2}
			if instant.X < labelEnd && isFaultAt(entries, step.When) { // this label matters more than the one in its way
				d.Instants[labelled].Label, labelEnd = "", 0
			}
			if end := instant.X + charWidth*len(step.When) + 4; instant.X >= labelEnd {
				instant.Label, labelEnd, labelled = step.When, end, len(d.Instants)
			}
			d.Instants = append(d.Instants, instant)
		}
		d.Steps = append(d.Steps, step)
	}
	d.Width = max(d.Width, labelEnd)
	d.Path, d.Height = path.String(), top+laneHeight*len(d.Lanes)
	return d
}

func isFaultAt(entries []Entry, when string) bool {
	return slices.ContainsFunc(entries, func(e Entry) bool { return e.Highlight && seconds(e.Time) == when })
}

// paletteColour returns the style sheet's class for the i-th colour.
func paletteColour(i int) string { return fmt.Sprintf("c%d", i%7) }
