package model

import (
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/wasp-warfare/waspcheck/spec"
)

const (
	clientScript  = "Client/Init/Init_Client.sqf"
	ackScript     = "Client/Module/AntiStack/hasConnectedAtLaunchACK.sqf"
	specialScript = "Server/Functions/Server_HandleSpecial.sqf"
)

// A verdict is the answer to a join request or a launch signal.
type verdict int8

const (
	undecided verdict = iota
	accepted
	refused
)

// A gate is a client's wait for the server's consent.
type gate struct {
	poller
	launch bool // it sends the launch signal, not a join request
	tries  int
	answer verdict
	ack    verdict
}

// startClient is a client's start-up, as far as the join gate.
func (w *world) startClient(c *conn) {
	t := w.onClient(spec.RoleClient, c, clientScript)
	c.mode, c.seated, c.since, c.lastKey = spec.Active, w.now, w.now, -keyClockTick
	t.sleep(w.waitOf(c, "LOAD", clientLoad), func() {
		c.ownTeam = c.body.group
		w.startAFKClocks(c)
		w.announceLeader(c)
		if w.TeamswapGuard && w.missionTime() > launchWindow {
			t.sleep(w.jitter(c), func() { w.enterGate(t, c) })
			return
		}
		c.gate.launch = true
		w.enterGate(t, c)
	})
}

// jitter is the random wait before a client's first join request.
func (w *world) jitter(c *conn) time.Duration {
	drawn := rand.NewPCG(w.seed, uint64(c.id)).Uint64() % uint64(requestJitter)
	return w.waitOf(c, "GATE", time.Duration(drawn))
}

// waitOf returns one of a client's waits in whole milliseconds, unless the scenario sets it.
func (w *world) waitOf(c *conn, name string, usual time.Duration) time.Duration {
	return time.Duration(max(w.param(name+"_WAIT_"+strconv.Itoa(int(c.id)), int(usual.Milliseconds())), 0)) * time.Millisecond
}

// enterGate asks, looks for the answer ten times a second, and asks again every 30 s.
func (w *world) enterGate(t *thread, c *conn) {
	g := &c.gate
	heard, what, line := &g.answer, "ACK", 472
	if g.launch {
		heard, what, line = &g.ack, "'has connected at launch' ACK", 499
	}
	var asked time.Duration
	ask := func() {
		g.tries, asked = g.tries+1, w.now
		t.at(line).emit(spec.RequestSent{Conn: c.id, Launch: g.launch})
		w.sendRequest(c, c.body)
		w.after(spec.JoinRetryPeriod-gatePoll/2, g.rouse)
	}
	g.poller = poller{thread: t, period: gatePoll, last: w.now, round: func() {
		switch {
		case *heard == accepted:
			w.finishStartUp(t, c)
		case *heard == refused:
			w.dismiss(t, c, "has teamswapped/STACKED and is now being sent back to the lobby")
		case w.now-asked < spec.JoinRetryPeriod:
			g.rest()
		case g.tries == gateTries && !w.has(UnboundedRetries):
			w.dismiss(t, c, "got no answer from the server and is now being sent back to the lobby")
		default:
			t.log(warning, "Init_Client.sqf: Client [%s] join is pending... no %s was received from the server, a new request will be submitted.", c.name, what)
			ask()
			g.rest()
		}
	}}
	if ask(); *heard != undecided {
		w.heed(c, *heard)
	}
}

func (w *world) sendRequest(c *conn, body *entity) {
	if c.requestedAs = body; c.gate.launch {
		w.sendLaunchSignal(c, body)
	} else if w.now >= c.requestsLostUntil {
		w.toServer(func() { w.onJoinRequest(c, body) })
	}
}

func (w *world) sendLaunchSignal(c *conn, object *entity) {
	if w.now >= c.requestsLostUntil {
		w.toServer(func() { w.onLaunchSignal(c, object) })
	}
}

// receiveAnswer is the client's handler, which drops what is addressed to another UID.
func (w *world) receiveAnswer(c *conn, a answer) {
	meant := a.asker
	if a.addressee != nil {
		meant = a.addressee.conn
	}
	w.outside.emit(spec.AnswerReceived{Conn: c.id, For: meant.id})
	if meant == c && a.addressee != nil {
		c.gate.answer = a.verdict
		w.heed(c, a.verdict)
	}
}

func (w *world) receiveAck(c, asker *conn, v verdict) {
	w.outside.emit(spec.AnswerReceived{Conn: c.id, For: asker.id, Launch: true})
	w.onClient(spec.RoleClient, c, ackScript).at(6).emit(spec.AckStored{Conn: c.id, Boolean: !w.has(AckStoresTuple)})
	if c.gate.ack = v; c.gate.launch {
		w.heed(c, v)
	}
}

// heed counts a client as admitted from the arrival of the consent that its gate will find.
func (w *world) heed(c *conn, v verdict) {
	if v == accepted && !c.admitted {
		c.admitted = true
		w.outside.emit(spec.Admitted{Conn: c.id})
	}
	c.gate.rouse()
}

func (w *world) dismiss(t *thread, c *conn, why string) {
	t.at(489).log(warning, "Init_Client.sqf: Client [%s] %s.", c.name, why)
	t.sleep(dismissalWait, func() {
		t.at(493).emit(spec.Dismissed{Conn: c.id})
		w.expel(c)
	})
}

func (w *world) finishStartUp(t *thread, c *conn) {
	w.learnSupply(t, c, func() {
		t.sleep(takeLead, func() {
			c.body.group.lead(c.body)
			t.sleep(finishLoading, func() {
				c.body.hooked, c.body.hookedOn = true, c
				w.register(c, c.body)
			})
		})
	})
}

// learnSupply holds a client's script up for a round trip, the first time that any needs its side's supply.
func (w *world) learnSupply(t *thread, c *conn, next func()) {
	if c.knowsSupply {
		next()
		return
	}
	t.sleep(2*spec.MessageDelay, func() {
		c.knowsSupply = true
		next()
	})
}

// afterRespawn is the work of the player's killed handler, if they had one when they died.
func (w *world) afterRespawn(c *conn, handled bool) {
	if !w.has(NoEntryOnRespawn) {
		w.register(c, c.body)
	}
	if !handled {
		return
	}
	w.announceLeader(c)
	if team := c.ownTeam; c.body.group == team {
		team.lead(c.body)
	}
}

// announceLeader tells the server which body is the player's.
func (w *world) announceLeader(c *conn) {
	body, team := c.body, c.ownTeam
	w.toServer(func() {
		if !w.has(StaleCleanup) {
			team = c.slot.team
		}
		if team.token == c || w.has(StaleCleanup) {
			w.setLeader(w.newThread(spec.RoleOther, c, specialScript).at(11), team, body)
		}
	})
}

// build makes an object on the client, and has the server note whose it is.
func (w *world) build(c *conn) {
	object := w.createVehicle(c.name+"'s object", spec.ClassCar, c)
	w.toServer(func() {
		a := w.account(c.uid)
		a.objects = append(a.objects, clientObject{object, c})
		w.newThread(spec.RoleOther, c, specialScript).at(444).emit(spec.ObjectTracked{Conn: c.id, Entity: object.id})
	})
}

// spend changes the client's copy of the wallet, and sends the server the new sum.
func (w *world) spend(c *conn, amount int) {
	if amount == 0 {
		amount = c.wallet
	}
	c.wallet = max(c.wallet-amount, 0)
	team, left := c.slot.team, c.wallet
	w.toServer(func() {
		team.funds = left
		w.outside.emit(spec.FundsSet{Team: team.id, Funds: left})
	})
}
