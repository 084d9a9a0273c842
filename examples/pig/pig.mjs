// Pig: roll a die as often as you dare. Holding banks the turn's total, and a 1 loses it.
export default {
  name: 'pig',
  seats: { min: 2, max: 4 },
  rules: {
    target: { value: 100, min: 1, max: 1000, description: 'The score that wins' },
    head_start: { value: 0, min: 0, max: 100, description: 'The points that each later seat starts with' },
  },

  start: ({ rules, seats }) => ({
    scores: Array.from({ length: seats }, (_, at) => (at > 0 ? rules.head_start : 0)),
    seat: 1,
    total: 0,
    winner: 0,
  }),
  turn: (state) => (state.winner ? undefined : state.seat),
  moves: () => ['roll', 'hold'],
  apply(state, move, { rules, random }) {
    const die = move === 'roll' ? 1 + Math.floor(random() * 6) : 0;
    state.total = die === 1 ? 0 : state.total + die;
    if (state.scores[state.seat - 1] + state.total >= rules.target) state.winner = state.seat;
    else if (die > 1) return;
    state.scores[state.seat - 1] += state.total;
    state.total = 0;
    state.seat = (state.seat % state.scores.length) + 1;
  },
  winners: (state) => [state.winner],

  scores: (state) => state.scores,
  bots: { greedy: ({ view }) => (view.total >= 20 ? 'hold' : 'roll') },
  measures: { lowest_score: (state) => Math.min(...state.scores) },
};
