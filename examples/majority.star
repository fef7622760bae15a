# The built-in policy "majority", written as a script. See docs/scripts.md.

def strength(members):
    """More members beat fewer. Of as many, those with the first in rank win."""
    return (len(members), -min([m.rank for m in members])) if members else (0, 0)

def blocs(ballots):
    """Groups ballots by their move, the strongest group first."""
    by_move = {}
    for ballot in ballots:
        by_move.setdefault(ballot.move, []).append(ballot)
    return sorted(by_move.values(), key = strength, reverse = True)

def decide(round):
    """Plays the move with most votes, as soon as those who still think cannot change it."""
    pending = [] if round.time_up else round.thinking
    names = [p.member for p in pending]
    winner, rival = (blocs([b for b in round.ballots if b.member not in names]) + [[], []])[:2]

    # At worst, all who still think join the closest rival.
    if strength(winner) < strength(rival + pending):
        return wait(blocs(round.ballots)[0][0].move)
    return play(winner[0].move, "%d against %d" % (len(winner), len(rival)))
