import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export const Printing = createContext(false);

/** Whether the page is being laid out for paper, where nothing can be scrolled to or asked for. */
export const usePrinting = (): boolean => useContext(Printing);
