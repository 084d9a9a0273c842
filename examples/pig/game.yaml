game: pig
seed: 7
seats:
  - { name: Ana, bot: human }
  - { bot: greedy }
