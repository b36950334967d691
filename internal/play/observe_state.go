package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wasp-warfare/waspcheck/internal/engine"
	"github.com/wasp-warfare/waspcheck/internal/mission"
	"github.com/wasp-warfare/waspcheck/internal/sqf"
	"github.com/wasp-warfare/waspcheck/spec"
)

func (r *run) variableWritten(e *engine.Effect) {
	t := e.Thread
	switch {
	case !e.Machine.IsServer():
		if c := r.connOn(e.Machine); e.Name == varAFK && e.Peer == nil && c != nil && e.Object == e.Machine.Player() {
			r.report(t, spec.AFKMarked{Conn: c.id, On: e.Value.Bool()})
		}
	case e.Group != nil:
		if fact := r.groupFact(e); fact != nil {
			r.report(t, fact)
		}
	case e.Name == varTrashable:
		r.report(t, spec.Protected{Entity: r.entity(e.Object), On: !e.Value.IsNil()})
	case e.Name == varCommander || e.Name == varHQ:
		for _, side := range playerSides {
			if e.Object == r.logics[side] && e.Name == varHQ {
				r.report(t, spec.HQAssigned{Side: side, Entity: r.entity(r.sim.ObjectOf(e.Value))})
			} else if e.Object == r.logics[side] {
				r.report(t, spec.CommanderSet{Side: side, Team: groupID(r.sim.GroupOf(e.Value))})
			}
		}
	}
}

func (r *run) groupFact(e *engine.Effect) spec.Fact {
	id := groupID(e.Group)
	switch e.Name {
	case varPersistent:
		return spec.GroupFlagged{Group: id, Persistent: e.Value.Bool()}
	case varSourceTag:
		return spec.GroupLabelled{Group: id, Tag: e.Value.Str(), Public: e.Public}
	case varLeader:
		return spec.LeaderSet{Team: id, Leader: r.entity(r.sim.ObjectOf(e.Value))}
	case varFunds:
		return spec.FundsSet{Team: id, Funds: e.Value.Int()}
	case varUID:
		if c := r.connWith(e.Value.Str()); c != nil && c.team == e.Group {
			c.enrolled = true
		}
		return spec.TeamClaimed{Team: id, UID: spec.UID(e.Value.Str())}
	default:
		return nil
	}
}

// between returns the UID in a name of the form prefix + UID + suffix.
func between(name engine.Name, prefix, suffix string) (spec.UID, bool) {
	rest, hasPrefix := strings.CutPrefix(string(name), prefix)
	uid, hasSuffix := strings.CutSuffix(rest, suffix)
	return spec.UID(uid), hasPrefix && hasSuffix && strings.Trim(uid, "0123456789") == ""
}

func (r *run) globalWritten(e *engine.Effect) {
	t := e.Thread
	if !e.Machine.IsServer() {
		r.clientGlobalWritten(e)
		return
	}
	if e.Name == globalCalling {
		if id := r.identify(t); id.Role == spec.RoleCreateGroup {
			r.report(t, *id.request)
		}
	} else if e.Name == globalPlayerList {
		r.listChanged(t)
	} else if uid, ok := between(e.Name, prefixRecord, ""); ok && !e.Value.IsNil() {
		r.report(t, spec.RecordStored{UID: uid})
	} else if uid, ok := between(e.Name, prefixRecord, suffixJoinedSide); ok {
		r.report(t, spec.SideStored{UID: uid, Side: storedSide(e.Value)})
	} else if uid, ok := between(e.Name, prefixLaunchSide, suffixLaunchSide); ok {
		r.report(t, spec.SideStored{UID: uid, Side: storedSide(e.Value), AtLaunch: true})
	} else if uid, ok := between(e.Name, prefixDelegation, ""); ok {
		r.report(t, spec.Delegated{UID: uid, On: !e.Value.IsNil()})
	} else if uid, ok := between(e.Name, prefixObjects, suffixObjects); ok {
		if objects, c := e.Value.Elems(), r.connWith(string(uid)); len(objects) > 0 && c != nil {
			r.report(t, spec.ObjectTracked{Conn: c.id, Entity: r.entity(r.sim.ObjectOf(objects[len(objects)-1]))})
		}
	}
}

func storedSide(v sqf.Value) spec.Side {
	if v.Kind() != sqf.KindSide {
		return spec.NoSide
	}
	return sideOf(v.Side())
}

func (r *run) clientGlobalWritten(e *engine.Effect) {
	c := r.connOn(e.Machine)
	switch {
	case c == nil:
	case e.Name == globalCanJoin || e.Name == globalClientDone:
		if e.Value.Bool() {
			r.admit(e.Thread, c)
		}
	case e.Name == messageLaunchAck && e.Thread != nil:
		c.ackStoredAt = spec.Event{By: r.identify(e.Thread).Thread, Place: r.place(e.Thread)}
	}
}

// arrayWritten catches changes that the supply list's own scripts make in place.
func (r *run) arrayWritten(e *engine.Effect) {
	if len(r.conns) == 0 || !e.Machine.IsServer() {
		return
	}
	if role := r.identify(e.Thread).Role; role == spec.RoleRegister || e.Value == e.Machine.Get(globalPlayerList) {
		r.listChanged(e.Thread)
	}
}

func (r *run) listChanged(t *engine.Thread) {
	var rows []spec.ListRow
	for _, row := range r.sim.Server().Get(globalPlayerList).Elems() {
		if cells := row.Elems(); len(cells) >= 2 && r.connWith(cells[1].Str()) != nil {
			rows = append(rows, spec.ListRow{UID: spec.UID(cells[1].Str()), Body: r.entity(r.sim.ObjectOf(cells[0]))})
		}
	}
	if !slices.Equal(rows, r.list) {
		r.list = rows
		r.report(t, spec.ListChanged{Rows: rows})
	}
}

var procedures = map[int]spec.Procedure{
	mission.DBRetrieve: spec.Retrieve, mission.DBPollScore: spec.Retrieve,
	mission.DBStore: spec.StoreScore, mission.DBStoreSide: spec.StoreSide, mission.DBPlayerList: spec.SendPlayerList,
	mission.DBSideSkill: spec.RequestSideSkill, mission.DBPollSkill: spec.RequestSideSkill,
}

var databaseSides = map[string]spec.Side{"1": spec.West, "2": spec.East}

func (r *run) databaseCalled(request mission.Request) {
	call := spec.DatabaseCalled{Procedure: procedures[request.Code], Failed: request.Failed, Silent: !strings.HasPrefix(request.Reply, "[")}
	args := append(slices.Clone(request.Args), "", "")
	switch call.Procedure {
	case "":
		call.Procedure = spec.OtherProcedure
	case spec.StoreScore:
		score, _ := strconv.ParseFloat(args[1], 32)
		call.UID, call.Score = spec.UID(args[0]), int(score)
	case spec.StoreSide:
		call.UID, call.Side = spec.UID(args[0]), databaseSides[args[1]]
	case spec.SendPlayerList:
		for i := 0; i+1 < len(request.Args); i += 2 {
			call.Rows = append(call.Rows, spec.SideRow{UID: spec.UID(args[i]), Side: databaseSides[args[i+1]]})
		}
	default:
	}
	r.report(request.Thread, call)
}
