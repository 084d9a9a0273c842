# The goals of goals.yaml, and the numbers that may change to meet them.
variants:
  duels: { setup: matchups }
goals:
  - { spread: 0.02 }
  - { variant: duels, spread: 0.03 }
  - { variant: duels, rate: wizard, min: 0.25 }
tune:
  knight.hp: 300:1200
  knight.hp_per_level: 20:120
  knight.execute.damage: 100:400
  pyromancer.hp: 300:1200
  pyromancer.hp_per_level: 20:120
  pyromancer.fireblast.damage: 150:500
  rogue.hp: 300:1200
  rogue.hp_per_level: 20:120
  rogue.backstab.damage: 100:400
  wizard.hp: 300:1200
  wizard.hp_per_level: 20:120
  wizard.drain.share: 0.1:0.8
