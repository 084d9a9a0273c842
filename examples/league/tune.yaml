# The goals of goals.yaml, and the numbers that may change to meet them.
variants:
  duels: { setup: matchups }
goals:
  - { spread: 3% }
  - { variant: duels, matchup: 70% }
  - { variant: duels, figure: mutual_kill, max: 25% }
tune:
  knight.hp: 400:2000
  knight.hp_per_level: 20:200
  pyromancer.hp: 400:2000
  pyromancer.hp_per_level: 20:200
  rogue.hp: 400:2000
  rogue.hp_per_level: 20:200
  wizard.hp: 400:2000
  wizard.hp_per_level: 20:200
  knight.execute.damage: 100:400
  knight.execute.vs.rogue: 0.5:1.5
  knight.slam.damage_per_level: 10:60
  pyromancer.fireblast.damage: 100:500
  pyromancer.fireblast.damage_per_level: 10:80
  pyromancer.fireblast.vs.knight: 0.5:1.5
  rogue.backstab.damage: 100:400
  rogue.backstab.vs.knight: 0.5:1.5
  rogue.backstab.vs.wizard: 0.5:1.5
  wizard.drain.share: 0.1:1
  wizard.drain.pool: 0.2:1
  wizard.deflect.share: 0.1:0.7
