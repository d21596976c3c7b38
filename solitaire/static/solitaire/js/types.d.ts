// The shapes that the scripts share. Only the type checker reads this file.

/** A card's code ("2C"), with a "-" in front while it is face down. */
type Card = string;
type Values = Record<string, string>;
type Blanks = Record<string, string | number>;

/** The reserve is pile 0, and each column is the pile of its number. A run is its suit's code. */
type Layout = { piles: Card[][]; runs: string[] };
type Position = Layout & { variant: Variant };
type Variant = { faceDown: number[]; isReserveOpen: boolean; spaceRanks: string } & VariantWords;
type VariantWords = Record<"reserve" | "noDeal" | "dealtTo", string>;

/** What display/phrases.py sends. */
declare const phrases: Record<"markup" | "words" | "needs" | "reasons" | "reports", Values> & {
  language: string;
  counted: Record<string, Values>; // a sentence for each of a few counts
  variants: Record<string, Variant>;
  ranks: Record<string, Values>; // the blanks that each fills
  suits: Record<string, Values>;
};

/** What a save holds. Each action adds one to the revision. */
interface Game {
  key: string;
  revision: number;
  ticket: string;
  variant: string;
  seed: number;
  moves: string[];
  cursor: number;
  isRunning: boolean;
  intent?: string; // of the request that last moved its cards
  earlier: number; // the milliseconds played before the last restart
  kind?: string; // of the win, if it were won: "clean", "solved" or "helped"
}

/** "2C-2", "deal", "undo", "redo" or "restart", and the clock when it was made. */
type Waiting = { action: string; clock: number; at?: number }; // `at` is Unix time

/** What is stored for a game. Later releases must go on reading it. */
interface Entry {
  game: Game; // as the server last confirmed it
  waiting: Waiting[];
  clock: number;
  isDue?: boolean; // it has to be sent, even with no actions
  queuedAt?: number; // when it began to wait, as Unix time
  left?: string; // the state of the game that New game left for it; earlier, only its key
  firstTicket?: string; // of the board that dealt it, for a server that has lost the whole game
  goneAt?: number; // when the server first said that it is not this browser's
}

/** A game with its waiting actions played. `can` goes by the names of the routes. */
type View = Position & {
  game: Game;
  can: Record<string, boolean>;
  isWon: boolean;
  isStuck: boolean;
};

interface Question {
  route: string;
  values: Values;
  at: number;
  isSent?: boolean;
  repeats: number; // presses of "Play it" that were made before its answer
  previews: Record<string, Waiting[]>; // the server's moves from a state, drawn before its board
}

/** The page's own note. With `html`, the text is for screen readers. */
type Remark = { text: string; html?: string; shaken?: Card; wanted?: Card } & RemarkManner;
interface RemarkManner {
  namesColumns?: boolean;
  isLasting?: boolean;
  isRefusal?: boolean; // it holds only until cards move
  madeAt?: number;
}

interface State {
  entry: Entry;
  since: number; // when its clock was last read, or 0 while the page is hidden
  view: View;
  drawn?: View;
  served?: string; // the state that the server drew the board for; empty for a stored board
  html?: string; // that board, before anything was drawn over it
  question?: Question;
  remark?: Remark;
  said?: Remark; // the one on the page
  choosing?: number; // the column that the chooser is open for, or 0 for all
  opened?: { dialog: HTMLDialogElement; since: number };
  isDismissed?: boolean; // the player has closed this position's dialog
  sending?: Promise<unknown>;
  isStocking?: boolean;
  isForgetting?: boolean;
  isSavingSettings?: boolean;
  trouble?: string; // why the last request failed
  isDown?: boolean; // it did not reach the server
  faults: number; // how many in a row the server has failed on
  parked: Set<string>; // games that are not being sent
  unsaved?: string; // the state that the oldest action was waiting on, at the last tick
  warning?: Remark; // shown whenever there is no remark, while only this page holds some moves
  hand: Hand;
  focus: Focus;
}

interface Hand {
  /** `home` is where the card lay, and `isDrag` the time when it left. */
  press?: Record<"start" | "at", PointerEvent> & PressedThing & { isDrag?: number };
  fingers: Map<number, PointerEvent>; // where each that is down last came to rest
  lastRelease?: PointerEvent; // the end of the last click or tap, wherever it was
  releasedAt: number;
  isRepeat?: boolean;
  isHandled?: boolean;
  opened?: string; // the class of the dialog that was pressed
  pointed?: Card;
}
type PressedThing = { card?: Card; selector: string; home: DOMRect };

interface Focus {
  remembered: string; // a selector, because the element itself may be swapped away
  pile: number; // the one last visited
  chosen?: Card;
  pressedAt: number; // the last Enter or Space
  placed?: string; // where focus was put since then, by the page and not the player
  isBrowsing?: boolean; // a key is moving through the Variant menu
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

/** What the release before `/play/` stored. `shown` is the move that "Play it" stood for. */
type Backlog = { fields: Values; actions: { path: string; values: Values; shown?: string }[] };

declare const htmx: {
  config: { timeout: number };
  ajax(method: string, path: string, context: Record<string, unknown>): Promise<void>;
  swap(target: Element, content: string, how: object, options: { selectOOB: string }): void;
};

type On = <Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
  isCapturing?: boolean,
) => unknown;

interface WindowEventMap extends Record<"start" | "drawn" | "visibilitychange", Event> {
  restored: CustomEvent<string>; // the server has taken back the game with this key
  say: CustomEvent<string>; // asks the table to show these words
}
