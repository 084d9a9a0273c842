export { grade } from '../commands/grade.ts';
