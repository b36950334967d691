package properties

import (
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

func playerListCurrent(j *judge) observer {
	var rows []spec.ListRow
	changed := noStep
	registered := map[*conn]step{}
	touched := map[*player]step{} // the last event after which the list needs time to follow

	check := func(p *player) {
		c := p.latest
		var own []spec.ListRow
		for _, row := range rows {
			if row.UID == p.uid {
				own = append(own, row)
			}
		}
		at, isRegistered := registered[c]
		fail := func(culprit step, cause, message string) {
			j.blamed(culprit, j.cause(c, cause), message, touched[p], changed)
		}
		switch {
		case !c.live && len(own) > 0:
			fail(j.lastStep(spec.RoleCleanup, c), "stale-row", say("%s has left, but still has a row in the supply list.", p.name))
		case !c.live || !isRegistered:
		case len(own) == 0:
			fail(changed, "missing-row", say("%s has registered, but has no row in the supply list.", p.name))
		case len(own) > 1:
			fail(changed, "duplicate-row", say("%s has %d rows in the supply list.", p.name, len(own)))
		case own[0].Body != c.body && c.seated > at:
			fail(changed, "old-body/after-respawn", say("%s has respawned, but their row in the supply list still holds the corpse.", p.name))
		case own[0].Body != c.body:
			fail(changed, "old-body", say("%s's row in the supply list does not hold their body.", p.name))
		default:
			j.exercised()
		}
	}
	touch := func(p *player, extra time.Duration) {
		at := j.current
		touched[p] = at
		j.after(settle+extra, func() {
			if touched[p] == at && p.latest != nil {
				check(p)
			}
		})
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Registered:
			c := j.conn(f.Conn)
			registered[c] = j.current
			touch(c.player, j.pendingCleanup())
		case spec.Seated:
			touch(j.conn(f.Conn).player, j.pendingCleanup())
		case spec.Left:
			touch(j.conn(f.Conn).player, max(f.Noticed, j.pendingCleanup()))
		case spec.ListChanged:
			// A write for one player can damage another's row.
			for _, row := range rows {
				touch(j.player(row.UID), j.pendingCleanup())
			}
			rows, changed = f.Rows, j.current
		}
	}
}
