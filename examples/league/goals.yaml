# What a balanced League means: even classes in the arena, no hopeless duel, and few duels that kill both heroes.
variants:
  duels: { setup: matchups }
goals:
  - { spread: 3% }
  - { variant: duels, matchup: 70% }
  - { variant: duels, figure: mutual_kill, max: 25% }
