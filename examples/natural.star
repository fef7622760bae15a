# Plays a move that people would play, if the master finds it nearly as good as its own.
# It needs a member with role = "human".

CANDIDATES = 4
MARGIN = 60  # centipawns

def decide(round):
    if round.thinking and not round.time_up:
        return wait()
    master = round.ballots[0]
    if master.cp == None:  # It sees a mate, or gives no score.
        return play(master.move)

    sound = [c.move for c in master.candidates if c.cp != None and master.cp - c.cp <= MARGIN]
    natural = [m for m in round.likely if m.move in sound]
    total = 0
    for m in natural:
        total += m.share

    left = random() * total
    for m in natural:
        left -= m.share
        if left < 0:
            return play(m.move, "%d%% of people play it" % int(100 * m.share), score_of = master.member)
    return play(master.move, "people play none of the sound moves")
