import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp, UNIT, type Area, type Point } from './layout.ts';
import { usePrinting } from './printing.ts';

// Lengths are in CSS pixels.
export const RULER = 20;
/** Left free around the map, since the badge of a small piece reaches over its cell. */
export const MARGIN = 7;
const FRAME = RULER + 2 * MARGIN;
const LARGEST_CELL = 200;
/** What the heading, the controls and the legend take of the window's height. */
const HEIGHT_TAKEN = 250;
const LEAST_HEIGHT = 260;
const ROOM_ON_PAPER = { width: 600, height: 600 };

export interface Camera {
  /** For the element that scrolls. */
  readonly ref: RefObject<HTMLDivElement | null>;
  readonly cellSize: number;
  readonly maxHeight: number;
  readonly zoomedIn: boolean;
  readonly canZoomIn: boolean;
  readonly zoomIn: () => void;
  readonly zoomOut: () => void;
}

/** Fits the area to the window, zooms by doubling, and keeps the target in sight. */
export function useCamera(area: Area, target: Point | undefined): Camera {
  const ref = useRef<HTMLDivElement>(null);
  const printing = usePrinting();
  const [roomOnScreen, setRoom] = useState({ width: 0, height: 0 });
  const room = printing ? ROOM_ON_PAPER : roomOnScreen;
  const [zoom, setZoom] = useState(1);
  const fit = Math.min((room.width - FRAME) / area.cols, (room.height - FRAME) / area.rows);
  const sizeAt = (factor: number): number => clamp(fit * factor, 0.1, LARGEST_CELL);
  const cellSize = sizeAt(printing ? 1 : zoom);
  const middleBeforeZoom = useRef<Point | undefined>(undefined);

  useLayoutEffect(() => {
    const measure = (): void =>
      setRoom({
        width: ref.current!.offsetWidth - 1,
        height: Math.max(document.documentElement.clientHeight - HEIGHT_TAKEN, LEAST_HEIGHT),
      });
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, []);

  useLayoutEffect(() => {
    const point = target ?? middleBeforeZoom.current;
    middleBeforeZoom.current = undefined;
    if (!point) return;
    const { clientWidth, clientHeight } = ref.current!;
    ref.current!.scrollTo(
      (point.x / UNIT - area.left) * cellSize - (clientWidth - FRAME) / 2,
      (point.y / UNIT - area.top) * cellSize - (clientHeight - FRAME) / 2,
    );
  }, [cellSize, target?.x, target?.y]);

  function zoomTo(factor: number): void {
    if (factor < 1 || (factor > zoom && cellSize === LARGEST_CELL)) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = ref.current!;
    middleBeforeZoom.current = {
      x: ((scrollLeft + (clientWidth - FRAME) / 2) / cellSize + area.left) * UNIT,
      y: ((scrollTop + (clientHeight - FRAME) / 2) / cellSize + area.top) * UNIT,
    };
    setZoom(factor);
  }

  return {
    ref,
    cellSize,
    maxHeight: room.height + 1,
    zoomedIn: cellSize > sizeAt(1),
    canZoomIn: cellSize < LARGEST_CELL,
    zoomIn: () => zoomTo(zoom * 2),
    zoomOut: () => zoomTo(zoom / 2),
  };
}
