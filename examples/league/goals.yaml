# What a balanced League means: even classes in the arena and one on one, and a Wizard that can win a duel.
variants:
  duels: { setup: matchups }
goals:
  - { spread: 0.02 }
  - { variant: duels, spread: 0.03 }
  - { variant: duels, rate: wizard, min: 0.25 }
