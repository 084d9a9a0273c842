game: pig
seed: 7
seats:
  - { name: You, bot: human }
  - { bot: greedy }
