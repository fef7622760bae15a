# When members differ, the master looks at each proposal and plays the best. See docs/scripts.md.

FIRST_SHARE = 0.6  # of a move's time; the rest is for the second look

def decide(round):
    if round.thinking and not round.time_up:
        return wait()

    judge = round.ballots[0]  # the master, unless it has failed
    moves = set([b.move for b in round.ballots])
    if len(moves) == 1:
        return play(judge.move, "all agree")
    if round.asked == 0 and not round.time_up:
        return ask([(judge.member, move) for move in moves], 1 - FIRST_SHARE)

    # Time may have run out before every verdict was in.
    verdicts = [v for v in judge.verdicts if v.move in moves]
    if len(verdicts) < len(moves):
        return play(judge.move, "no time for a second look")
    best = max(verdicts, key = lambda v: v.expected)
    return play(best.move, "%s likes it best of %d" % (judge.member, len(moves)))
