// The shapes that the scripts share. Only the type checker reads this file.

/**
 * A card's code ("2C"), or "?" and its first place ("?3.2") if its face has not been seen.
 * A "-" in front means that it is face down.
 */
type Card = string;

/** The reserve is pile 0, and each column is the pile of its number. A run is its suit's code. */
interface Table {
  piles: Card[][];
  runs: string[];
}

/** `cards` is how many, from the end of a column; or which one, of the reserve. */
type Shift = [source: number, cards: number, target: number];
type Step = [shifts: Shift[], turned: number[], finished: number[]];

/** What display/foresight.py says of a board. */
interface Outlook {
  /** For each card of the deck, "1" if it takes an empty column. */
  spaces: string;
  deal: Shift[];
  /** How far Undo and Redo can go. */
  undos: number;
  redos: number;
  /** The last steps of each way, both in the order of play. */
  past: Step[];
  future: Shift[][];
  /** The action that last moved cards. */
  intent: string;
}

/** The last board that the server confirmed. */
interface Board extends Outlook {
  table: Table;
}

interface Phrases {
  ranks: { code: string; label: string; name: string; face: string }[];
  suits: { code: string; name: string; sign: string }[];
  parents: (number | null)[];
  markup: Record<"card" | "down" | "back" | "slot" | "band" | "name", string>;
  noPlace: string;
  reasons: Record<string, string>;
}

interface DeckCard {
  index: number;
  rank: Phrases["ranks"][0];
  suit: Phrases["suits"][0];
  /** The card that it goes on, and the card that goes on it. */
  parent?: Card;
  child?: Card;
}
type Deck = Record<Card, DeckCard>;

interface Action {
  path: string;
  values: Record<string, string>;
  /** The move that the action stands for, where its values do not say: "2C-2" or "deal". */
  shown?: string;
}

interface Refusal {
  card: Card;
  /** Whether the player chose the column. */
  isAimed?: boolean;
  /** A key of the reasons in `Phrases`. */
  reason: string;
  /** The face-up card that the reason speaks of, and its pile. */
  wanted?: Card;
  column?: number;
}

/** The board with the waiting actions played on it. */
interface View {
  table: Table;
  /** The actions that still have to be sent. Those that would do nothing are left out. */
  kept: Action[];
  refusals: Refusal[];
  /** Cards whose move depends on an answer. */
  undecided: Card[];
  /** The columns that a card can go to, best first. */
  placesOf(card: Card): number[];
  canUndo: boolean;
  canRedo: boolean;
  /** Whether any action that moves cards is waiting. */
  isAhead: boolean;
  /** Whether the answers can bring nothing new but faces. */
  isCertain: boolean;
  isWon: boolean;
}

/** The page's own note, and the refusal that it may explain. */
interface Remark {
  text?: string;
  refusal?: Refusal;
  isLasting?: boolean;
  madeAt: number;
}

/** A card as it was last drawn, with the animations that a new board has to carry on. */
interface Sight {
  card: Card;
  pile: number;
  row: number;
  element: HTMLElement;
  box: DOMRect;
  animation?: Animation;
  glide?: { from: string; to: string; startsAt: number; isCrossing: boolean };
  turn?: { from: Node; startsAt: number };
}

type Happening = "move" | "turn" | "run" | "win";

/** Waiting actions, with the hidden inputs of the board that the first was made on. */
interface Backlog {
  fields: Record<string, string>;
  actions: Action[];
}

declare const htmx: {
  config: { timeout: number };
  ajax(
    method: string,
    path: string,
    context: {
      source: Element;
      values?: Record<string, string>;
      handler(source: Element, info: { xhr: XMLHttpRequest }): void;
    },
  ): Promise<void>;
  swap(target: Element, content: string, how: { swapStyle: string; settleDelay: number }): void;
};

interface WindowEventMap {
  start: Event;
  swapped: Event;
  drawn: Event;
  /** Asks the table to show these words. */
  say: CustomEvent<string>;
  visibilitychange: Event;
}
