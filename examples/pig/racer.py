"""A bot for Pig that keeps pace with the leader, and goes for the end once a rival is near it."""

import json
import sys

for line in sys.stdin:
    turn = json.loads(line)
    if turn["newGame"]:
        target = turn["rules"]["target"]
    scores = turn["view"]["scores"]
    mine = scores.pop(turn["seat"] - 1)
    is_race = max(mine, *scores) >= target - 29
    enough = 21 + (max(scores) - mine) / 8
    print("roll" if is_race or turn["view"]["total"] < enough else "hold", flush=True)
