package answer

import "github.com/quorum/quorum/internal/tool/explore/tree"

// Outline is the part of a tree beneath a root, with each position spelled out once.
type Outline struct {
	Root *tree.Path
	// Twigs are the root's moves, best first.
	Twigs []*Twig
	// Cut says that the tree holds more than the limit allowed.
	Cut bool
}

// Twig is a move in an outline.
type Twig struct {
	tree.Branch
	// From is the position in which it is played.
	From *tree.Path
	// Replies are best first. There are none if the move Transposes to a position that stands elsewhere.
	Replies    []*Twig
	Transposes bool
}

// ReadOutline lists at most limit positions: the best line, then the lines that leave it, and so on.
// It is for use within the tree's Do, and holds only for as long as the tree does not change.
func ReadOutline(t *tree.Tree, root *tree.Path, limit int) Outline {
	outline := Outline{Root: root, Twigs: twigs(root, t.Branches(root, root))}
	seen := map[uint64]bool{root.Position().Key(): true}
	for queue := append([]*Twig(nil), outline.Twigs...); len(queue) > 0; queue = queue[1:] {
		for twig := queue[0]; !twig.Exact; twig = twig.Replies[0] {
			at := twig.From.After(twig.Move)
			if len(t.Node(at).Edges) == 0 {
				break
			}
			if twig.Transposes = seen[at.Position().Key()]; twig.Transposes {
				break
			}
			if outline.Cut = len(seen) >= limit; outline.Cut {
				return outline
			}
			seen[at.Position().Key()] = true
			twig.Replies = twigs(at, t.Glance(root, at))
			queue = append(queue, twig.Replies[1:]...)
		}
	}
	return outline
}

func twigs(from *tree.Path, branches []tree.Branch) []*Twig {
	twigs := make([]*Twig, len(branches))
	for i, branch := range branches {
		twigs[i] = &Twig{Branch: branch, From: from}
	}
	return twigs
}
