package store

import "github.com/quorum/quorum/internal/analysis"

// Engine returns the number of the engine that has this "id name" and these options, and notes what the config calls it.
func (s *Store) Engine(name, options, member string) (id analysis.EngineID, err error) {
	err = s.write(func() {
		s.exec("UPDATE engines SET member = format('%s (earlier, no. %d)', member, id) WHERE member = ?", member)
		s.exec("INSERT INTO engines VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET member = excluded.member", name, options, member)
		s.get("SELECT id FROM engines WHERE name = ? AND options = ?", arguments{name, options}, &id)
		s.readMembers()
	})
	return id, err
}

func (s *Store) readMembers() {
	var id analysis.EngineID
	var member string
	s.each("SELECT id, member FROM engines", nil, func() { s.members[id] = member }, &id, &member)
}

// Member returns the name that a config last gave to an engine.
func (s *Store) Member(id analysis.EngineID) string { return s.members[id] }

// Judge returns the engine that judged last, or 0 if none has.
func (s *Store) Judge() analysis.EngineID { return s.judge }

// JudgedBy reports whether the engine that judged last has this "id name" and these options.
func (s *Store) JudgedBy(name, options string) bool {
	s.Lock()
	defer s.Unlock()
	return s.get("SELECT 1 FROM engines WHERE id = ? AND name = ? AND options = ?", arguments{s.judge, name, options}, new(int))
}

// SetJudge makes an engine's searches the ones that values come from.
func (s *Store) SetJudge(id analysis.EngineID) error {
	return s.write(func() {
		s.exec("UPDATE state SET judge = ?", id)
		s.judge = id
	})
}

// Places are where the user was. Any of the paths may be nil.
type Places struct {
	// Root is the position last explored.
	Root *analysis.Path
	// Line is the line on the live board, of which Ply moves are shown.
	Line *analysis.Path
	Ply  int
	// Given is the root that the live board's command last named, and Settling the position being settled.
	Given, Settling *analysis.Path
}

// Places returns where the user was.
func (s *Store) Places() (p Places) {
	s.Lock()
	defer s.Unlock()
	var texts [4]string
	s.get("SELECT root, line, given, settling, ply FROM state", nil, &texts[0], &texts[1], &texts[2], &texts[3], &p.Ply)
	for i, path := range []**analysis.Path{&p.Root, &p.Line, &p.Given, &p.Settling} {
		if texts[i] != "" {
			*path = s.readPath(texts[i])
		}
	}
	return p
}

// SetPlaces saves where the user is.
func (s *Store) SetPlaces(p Places) error {
	return s.write(func() {
		s.exec("UPDATE state SET root = ?, line = ?, given = ?, settling = ?, ply = ?", p.Root.String(), p.Line.String(), p.Given.String(), p.Settling.String(), p.Ply)
	})
}

// Player returns the user's name in their games, if they have given it.
func (s *Store) Player() (name string) {
	s.Lock()
	defer s.Unlock()
	s.get("SELECT player FROM state", nil, &name)
	return name
}

// SetPlayer saves the user's name.
func (s *Store) SetPlayer(name string) error {
	return s.write(func() { s.exec("UPDATE state SET player = ?", name) })
}

// Reviewed reports whether a review with this digest of its game, members and limits has been finished.
func (s *Store) Reviewed(digest string) bool {
	s.Lock()
	defer s.Unlock()
	return s.get("SELECT digest FROM reviews WHERE digest = ?", arguments{digest}, &digest)
}

// SetReviewed notes that a review has been finished.
func (s *Store) SetReviewed(digest string) error {
	return s.write(func() { s.exec("INSERT OR IGNORE INTO reviews VALUES (?)", digest) })
}
