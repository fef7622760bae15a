# Follows the master, but in check and in endings the member that expects least. See docs/scripts.md.

ENDING = 12  # pieces on the board, kings and pawns included

def decide(round):
    if round.thinking and not round.time_up:
        return wait()

    # Under unchecked rules the facts are None, and a member may have given no score.
    delicate = round.in_check or (round.pieces != None and round.pieces <= ENDING)
    scored = [b for b in round.ballots if b.expected != None]
    if not delicate or not scored:
        return play(round.ballots[0].move, "%s leads" % round.ballots[0].member)
    cautious = min(scored, key = lambda b: b.expected)
    return play(cautious.move, "%s expects least" % cautious.member)
