export { tournament } from '../commands/tournament.ts';
