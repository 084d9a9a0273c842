// Holds at 10.
export default ({ view }) => (view.total >= 10 ? 'hold' : 'roll');
