// Skirmish: each turn brings a seat gold and two cards, of which it may hire one. The stronger army wins.
const CARDS = {
  scout: { cost: 1, power: 1 },
  archer: { cost: 3, power: 3 },
  knight: { cost: 5, power: 6 },
  ogre: { cost: 6, power: 11 },
};
const NAMES = Object.keys(CARDS);

const deal = (random) => [0, 1].map(() => NAMES[Math.floor(random() * NAMES.length)]);

export default {
  name: 'skirmish',
  seats: 2,
  rules: {
    rounds: { value: 8, min: 1, max: 100 },
    income: 3,
    ...Object.fromEntries(
      NAMES.flatMap((card) => [
        [`${card}.cost`, CARDS[card].cost],
        [`${card}.power`, CARDS[card].power],
      ]),
    ),
  },

  start: ({ rules, random }) => ({
    turns: 0,
    gold: [rules.income, rules.income],
    power: [0, 0],
    offer: deal(random),
  }),
  turn: ({ turns }, { rules }) => (turns < 2 * rules.rounds ? (turns % 2) + 1 : undefined),
  moves: ({ turns, gold, offer }, { rules }) => [
    ...new Set(offer.filter((card) => rules[`${card}.cost`] <= gold[turns % 2])),
    'pass',
  ],
  apply(state, move, { rules, random }) {
    const at = state.turns++ % 2;
    if (move !== 'pass') {
      state.gold[at] -= rules[`${move}.cost`];
      state.power[at] += rules[`${move}.power`];
    }
    state.gold[at] += rules.income;
    state.offer = deal(random);
  },
  winners: ({ power }) => [1, 2].filter((seat) => power[seat - 1] > power[2 - seat]),

  bots: {
    greedy({ moves, rules }) {
      const powerOf = (move) => (move === 'pass' ? 0.5 : rules[`${move}.power`]);
      return moves.reduce((best, move) => (powerOf(move) > powerOf(best) ? move : best));
    },
  },
  components: Object.fromEntries(NAMES.map((card) => [card, (state, move) => move === card])),
};
