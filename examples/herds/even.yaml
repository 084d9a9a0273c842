# What an even game of Herds means, and the numbers of animals.csv that may change to make it so.
goals:
  - { matchup: 60% }
tune:
  bull.health: 20:100
  bull.hide: 0:5
  cow.health: 20:60
  cow.hide: 0:5
  stag.health: 20:100
  ewe.horns: 5:20
