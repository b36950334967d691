// Package explore generates scenarios, plays them on all cores, and shrinks the
// ones that break a rule. It serves the model and the mission alike, through [Player].
//
// Every result is a function of the seed. Workers may finish in any order, so
// whatever they report is merged by an order of its own, never by arrival.
package explore
