// Without this script the page still works: its links then lead to the cards further down.
import { showCardsInDialog } from './dialog.ts';
import { filterAndSort } from './filter.ts';
import { moveByKeys } from './keys.ts';

showCardsInDialog();
filterAndSort(moveByKeys(document.querySelector('.panel.grid')!));
