package properties

import "github.com/wasp-warfare/waspcheck/spec"

// An account is what a player is owed when they next sit down.
type account struct {
	side    spec.Side // of their last admitted connection; none before the first
	funds   int
	left    step
	refused bool // since then, a connection of theirs ended without being admitted
	// unknown is set when the rule makes no promise: the player was admitted to
	// both sides, which the teamswap guard allows when it is off, or spent as they left.
	unknown bool
}

func fundsPreserved(j *judge) observer {
	accounts := map[*player]*account{}
	earned := map[*conn]int{} // since enrolment, in play
	enrolling := map[*conn]int{}

	check := func(c *conn) {
		a := lookup(accounts, c.player, account{left: noStep})
		if !c.live || !c.admitted || !c.enrolled || enrolling[c] > 0 || a.unknown {
			return
		}
		j.exercised()
		owed, cause, story := a.funds, "return", say("left with %d", a.funds)
		if a.side != c.side {
			owed, cause = j.StartFunds[c.side], "first-join"+when(a.side != spec.NoSide, "other-side")
			story = say("is new to %s and should start with %d", c.side, owed)
		}
		got := c.team.funds - earned[c]
		if got == owed {
			return
		}
		culprit := c.team.funded
		if culprit < c.connected || j.events[culprit].By.Role == spec.RoleWorld { // nothing restored the wallet
			culprit = j.lastStep(spec.RoleConnect, c)
		}
		message := say("%s %s, but got %d.", c.player.name, story, got)
		if earned[c] != 0 {
			cause = "in-play/" + string(j.events[max(culprit, 0)].By.Role)
			message = say("%s was playing with %d, and their wallet was reset to %d.", c.player.name, owed+earned[c], c.team.funds)
		}
		j.blamed(culprit, j.cause(c, cause, when(a.refused && earned[c] == 0, "after-refusal")), message, a.left, c.connected)
		earned[c] += got - owed // report each loss once
	}
	checkSoon := func(c *conn) { j.after(settle, func() { check(c) }) }
	// The client must have the server's last write once that has had time to arrive.
	// After a client's own write the two can differ for a moment, or cross for good.
	checkShown := func(c *conn, shown int) {
		written := c.team.funded
		if !c.enrolled || written < c.connected || j.events[written].By.Role == spec.RoleWorld || j.since(written) < settle+j.stalled {
			return
		}
		j.after(2*spec.MessageDelay, func() {
			if c.live && c.team.funded == written && shown != c.team.funds {
				j.blamed(written, j.cause(c, "not-shown"), say("%s has %d on the server, but their own client shows %d.", c.player.name, c.team.funds, shown), c.connected)
			}
		})
	}

	return func(fact spec.Fact) {
		switch f := fact.(type) {
		case spec.Spawned:
			if f.Thread.Role == spec.RoleConnect {
				enrolling[j.conn(f.Thread.Conn)]++
			}
		case spec.Ended:
			if c := j.client(); j.by.Role == spec.RoleConnect && enrolling[c] > 0 {
				enrolling[c]--
				checkSoon(c)
			}
		case spec.Admitted:
			checkSoon(j.conn(f.Conn))
		case spec.WalletShown:
			if c := j.conn(f.Conn); c.team != nil {
				checkShown(c, f.Funds)
			}
		case spec.FundsSet:
			team := j.group(f.Team)
			switch c := j.occupant(team); {
			case c == nil || !c.enrolled:
				// What a client spent as it left arrives afterwards, and the cleanup may or may not see it.
				for _, old := range j.connOrder {
					if a := accounts[old.player]; a != nil && old.team == team && !j.byMission() && !old.live && j.since(old.left) <= spec.MessageDelay {
						a.unknown = true
					}
				}
			case j.byMission() && j.by.Conn != 0: // joining, leaving and asking for a resend earn nothing
				checkSoon(c)
			default:
				earned[c] += f.Funds - team.funds
			}
		case spec.Left:
			c := j.conn(f.Conn)
			a := lookup(accounts, c.player, account{left: noStep})
			check(c)
			switch {
			case !c.admitted:
				a.refused = true
			case a.side != spec.NoSide && a.side != c.side:
				a.unknown = true
			case c.enrolled:
				if a.side == spec.NoSide {
					a.funds = j.StartFunds[c.side]
				}
				a.side, a.funds, a.left = c.side, a.funds+earned[c], j.current
			}
		}
	}
}
