import { describeTurnGame } from '../../turns/describe.ts';
import { SIDE_FILES } from './content/side-files.ts';
import { QUEST_OPTIONS } from './options.ts';
import { QUEST_RULES } from './rules.ts';
import { setTable } from './table.ts';

export const quest = describeTurnGame({
  name: 'quest',
  title: 'Quest',
  rules: QUEST_RULES,
  options: QUEST_OPTIONS,
  sideFiles: SIDE_FILES,
  seats: () => ({ min: 1, max: 1 }),
  setTable,
});
