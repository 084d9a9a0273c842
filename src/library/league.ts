export { simulate } from '../commands/simulate.ts';
