// Package fault names the bugs that tests plant in the reference model, so that
// the rules which the shipped mission keeps are seen to fail too.
//
// Each is a bit of a model.Profile, above those of the shipped defects.
package fault

// The faults.
const (
	SweepIgnoresFlag = 1 << (40 + iota) // the group sweep deletes persistent groups
	SweepSkipsGroups                    // the group sweep deletes nothing
	SilentCap                           // the wrapper logs no refusal
	EarlyPass                           // the emergency pass starts ten groups early
	LocalTag                            // the source tag is not broadcast
	OneTimeout                          // wrecks get the body timeout
	SweepSkipsMen                       // the corpse sweep takes only wrecks
	SweepTakesHQ                        // the corpse sweep spares nothing
	HandlersKept                        // trashing strips no handler
	CrewIgnored                         // a vehicle's timer runs while it is crewed
	TeamKept                            // cleanup leaves the UID on the team
	CommandKept                         // cleanup leaves the commander in office
	NoSideLock                          // a join request ignores the side on record
	AckBroadcast                        // the launch acknowledgement goes to everybody
	SkillInverted                       // the skill gate refuses the weaker side
	BaselineKept                        // storing a score does not move its baseline
	EarlyKick                           // the AFK clock kicks at half the timeout

	// UIDRecheck is the tempting fix for model.StaleCleanup: before each change,
	// cleanup makes sure that the team still carries the leaver's UID.
	UIDRecheck
)
