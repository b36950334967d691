package mission

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/spec"
)

// DBMode is how the database extension behaves.
type DBMode uint8

// The modes.
const (
	DBHealthy   DBMode = iota
	DBLagging          // results stay pending for spec.DatabaseLag
	DBMissing          // every call returns "", as when the DLL is absent
	DBSlow             // results stay pending for good
	DBFailing          // writes and polls return the extension's error code
	DBMalformed        // every call returns something that is not an array
)

// The request codes of the extension.
const (
	DBRetrieve   = 101
	DBStore      = 202
	DBPlayerList = 303
	DBStoreSide  = 404
	DBPollScore  = 505
	DBSideSkill  = 606
	DBPollSkill  = 707
	DBFlushList  = 808
	DBSetMap     = 909
)

const (
	databaseName  = "A2WaspDatabase"
	replyOK       = "[1]"
	replyNewcomer = "[1,1,1]" // the total score and the ticks of a player with no history
	replyPending  = "[-1]"
	replyError    = "[-111]"
	replyNotArray = "0"
)

// Request is one call of the extension.
type Request struct {
	Code   int
	Args   []string
	Reply  string
	Failed bool // a result that a working database does not have ready yet is no failure
	Thread *engine.Thread
}

// Database simulates the A2WaspDatabase extension. Writes are acknowledged and
// shown to OnRequest. A read returns a ticket, which the mission then polls.
type Database struct {
	Mode      DBMode
	SideSkill [3]float64 // 1 is west and 2 is east
	OnRequest func(Request)

	tickets []ticket
	atBoot  int // how many tickets there were at the snapshot
}

type ticket struct {
	issued time.Duration
	reply  string
}

// reset keeps the tickets that boot was issued, since its threads may still poll them.
func (db *Database) reset() {
	*db = Database{OnRequest: db.OnRequest, tickets: db.tickets[:db.atBoot], atBoot: db.atBoot}
}

// Call is an engine.Hooks.Extension. Every other extension is missing.
func (db *Database) Call(t *engine.Thread, name, arg string) string {
	if !strings.EqualFold(name, databaseName) {
		return ""
	}
	fields := strings.Split(arg, ",")
	r := Request{Args: fields[1:], Thread: t}
	r.Code, _ = strconv.Atoi(fields[0]) // 0 is no request's code
	switch db.Mode {
	case DBMissing:
	case DBMalformed:
		r.Reply = replyNotArray
	case DBHealthy, DBLagging, DBSlow, DBFailing:
		r.Reply = db.answer(r.Code, append(fields, "")[1], t.Machine().World().Now())
	}
	r.Failed = !strings.HasPrefix(r.Reply, "[1") && (db.Mode != DBLagging || r.Reply != replyPending)
	if db.OnRequest != nil {
		db.OnRequest(r)
	}
	return r.Reply
}

func (db *Database) answer(code int, first string, now time.Duration) string {
	issue := func(reply string) string {
		db.tickets = append(db.tickets, ticket{now, reply})
		return fmt.Sprintf("[1,%d]", len(db.tickets))
	}
	if db.Mode == DBFailing && code != DBRetrieve && code != DBSideSkill {
		return replyError
	}
	n, _ := strconv.Atoi(first) // 0 is neither a side nor a ticket
	switch code {
	case DBStore, DBPlayerList, DBStoreSide, DBFlushList, DBSetMap:
		return replyOK
	case DBRetrieve:
		return issue(replyNewcomer)
	case DBSideSkill:
		if n >= 0 && n < len(db.SideSkill) {
			return issue(fmt.Sprintf("[1,%g]", db.SideSkill[n]))
		}
	case DBPollScore, DBPollSkill:
		if n < 1 || n > len(db.tickets) {
			break
		}
		if db.Mode == DBSlow || (db.Mode == DBLagging && now < db.tickets[n-1].issued+spec.DatabaseLag) {
			return replyPending
		}
		return db.tickets[n-1].reply
	}
	return replyError
}
