import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

const Printing = createContext(false);

/** Whether the page is being laid out for paper, where nothing can be scrolled to or asked for. */
export const usePrinting = (): boolean => useContext(Printing);

export function PrintingProvider({ children }: { readonly children: ComponentChildren }): JSX.Element {
  const [printing, setPrinting] = useState(false);
  useLayoutEffect(() => {
    onbeforeprint = () => setPrinting(true);
    onafterprint = () => setPrinting(false);
  }, []);
  return <Printing.Provider value={printing}>{children}</Printing.Provider>;
}
