// The shapes that the scripts share. Only the type checker reads this file.

/** A card's code ("2C"), with a "-" in front while it is face down. */
type Card = string;
/** A request's fields. */
type Values = Record<string, string>;
/** The values for the blanks, such as "{column}", in a sentence or in markup. */
type Blanks = Record<string, string | number>;

/** The reserve is pile 0, and each column is the pile of its number. A run is its suit's code. */
type Layout = { piles: Card[][]; runs: string[] };
type Position = Layout & { variant: Variant };
type Variant = { faceDown: number[]; isReserveOpen: boolean; spaceRanks: string } & VariantWords;
type VariantWords = Record<"reserve" | "noDeal" | "dealtTo", string>;

/** What display/script_data.py sends. */
declare let phrases: Phrases;
interface Phrases extends Record<"markup" | "words" | "needs" | "reasons" | "reports", Values> {
  language: string;
  offlineModule: string; // the address of lazy/offline.js
  counted: Record<string, Values>; // a sentence for each of a few counts
  variants: Record<string, Variant>;
  ranks: Record<string, Values>; // the blanks that each fills
  suits: Record<string, Values>;
}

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
  isSideTrip?: boolean;
  ranOut?: boolean; // of moves, at some time
  kind?: string; // of the win, if it were won: "clean", "with_undo" or "helped"
}

/** An action that the server has not confirmed. */
interface Waiting {
  action: string; // "2C-2", "deal", "undo", "redo" or "restart"
  clock: number; // the time played when it was made
  at?: number; // when it was made, as Unix time
}

/** What is stored for a game. Browsers hold these, so no field may be renamed. */
interface Entry {
  game: Game; // as the server last confirmed it
  waiting: Waiting[];
  clock: number;
  isDue?: boolean; // it has to be sent, even with no actions
  queuedAt?: number; // when it began to wait, as Unix time
  left?: string; // the state id, or only the key, of the game that New game left for this one
  deals?: string; // the kind of deal in force, where the server may have another
  isResumed?: boolean; // the player went back to it, or stayed with it, unknown to the server
  endsTips?: boolean; // the player has dismissed them
  firstTicket?: string; // of the board that dealt it, for a server that has lost the whole game
  goneAt?: number; // when the server first said that it is not this browser's
}

/** A table's markup, as the server drew it. */
type StoredTable = { key: string; html: string; language: string };
/** One that was left, with its game as it then stood. */
type SetAside = StoredTable & { entry: Entry };

/** A game with its waiting actions played. `can` goes by the names of the routes. */
type View = Position & {
  game: Game;
  can: Record<string, boolean>;
  isWon: boolean;
  isUnderWay: boolean; // started, and not won
  isStuck: boolean;
};

/** The board that answers a batch, and what it says. */
interface BatchReply {
  html: string;
  served: Entry;
  outcome?: string;
  spoken?: string;
}

/** A request that the server has to answer. */
interface Question {
  id: string; // its route and values, by which a second press is known
  route: string;
  values: Values;
  isSent?: boolean;
  waitingNote?: Note; // once it is overdue
  repeats: number; // presses of "Play it" that were made before its answer
  previews: Record<string, Waiting[]>; // by state id: the server's moves, drawn ahead of its board
}

/** A note of the page's own. The server's notes are part of its board. */
interface Note {
  text: string;
  html?: string; // shown instead, and the text is then for screen readers
  offer?: HTMLElement; // a button
  shaken?: Card;
  wanted?: Card;
  namesColumns?: boolean; // so the columns show their numbers
  isLasting?: boolean; // no timer takes it away
  isWaiting?: boolean; // it stays until the server answers
  isRefusal?: boolean; // it holds only until cards move
  shownAt?: number;
}

interface State {
  // The game
  entry: Entry;
  view: View;
  clockReadAt: number; // when `entry.clock` was read, or 0 while the page is hidden

  // The board
  drawnView?: View;
  servedState?: string; // the state id that the server drew the board for; "" for a stored board
  canServerFinish?: boolean; // its last board offered Auto-finish
  isFinishing?: boolean;
  tableHtml?: string; // that board with its menu and sheet, before anything was drawn over it
  outdatedTable?: string; // the state id that it showed when `/` was found to need asking again

  // Notes and dialogs
  note?: Note;
  keepOpenNote?: Note; // shown when there is no other, while only this page holds some moves
  drawnNote?: Note;
  chooserColumn?: number; // the column that the chooser is open for, or 0 for all
  shownDialog?: { dialog: HTMLDialogElement; shownAt: number };
  isGuided?: boolean; // "Play it" made the last move
  isDialogDismissed?: boolean; // the player has closed this position's dialog

  // The server
  question?: Question;
  isSending?: boolean;
  standIn?: Record<"canAnswer" | "answer", (question: Question) => boolean>; // lazy/stand-in.js
  isLoadingOfflineModule?: boolean;
  hasChosenOtherLanguage?: boolean; // the server has said that the player's is not this page's
  isReloading?: boolean;
  isRemovingOldGames?: boolean;
  isSavingSettings?: boolean;
  failureText?: string; // why moves are waiting, as the player has been told
  isOffline?: boolean; // the last request did not reach the server
  faults: Map<string, { count: number; at: number }>; // the server's in a row, by the game's key
  skippedGames: Set<string>; // the keys of games that are not this session's
  unsavedState?: string; // the state id that the oldest action was waiting on, at the last tick

  // Input
  actOnPuzzle?: (route: string, values: Values) => void; // puzzle.js takes all of it
  pointer: PointerState;
  focus: FocusState;
}

interface PointerState {
  press?: Press;
  fingers: Map<number, PointerEvent>; // where each that is down last came to rest
  lastRelease?: PointerEvent; // the end of the last click or tap, wherever it was
  releasedAt: number;
  isRepeat?: boolean; // this press is the second half of a double click
  isHandled?: boolean; // the script has acted on this press, so its click is dropped
  pressedDialog?: string; // the class of the dialog that the press began in
  pointedCard?: Card;
}

/** A press on a card, or on another button of the board. */
interface Press {
  start: PointerEvent;
  latest: PointerEvent;
  card?: Card;
  selector: string; // finds a button that is no card, even on a new board
  home: DOMRect; // where it lay
  draggedAt?: number; // when its card began to follow it
  hasStrayed?: boolean; // too far to be a tap
}

interface FocusState {
  selector: string; // finds what has the focus, even on a new board
  pile: number; // the one last visited
  card?: Card;
  pressedAt: number; // the last Enter or Space
  movedTo?: string; // where focus was put since then, by the page and not the player
  isBrowsingVariants?: boolean; // a key is moving through the Variant menu
}

/** What a key does, if anything. */
type Command = (() => unknown) | undefined;

/** A card as it was last drawn, with the animations that a new board has to carry on. */
interface DrawnCard {
  card: Card;
  pile: number;
  row: number;
  element: HTMLElement;
  box: DOMRect;
  animation?: Animation;
  glide?: Glide;
  turn?: { from: Node; startsAt: number };
}
type Glide = { from: string; to: string; startsAt: number; isCrossing: boolean };

/** Something that has a sound. */
type Cue = "move" | "turn" | "run" | "win";

/** What migrate-storage.js opens. `shown` is the move that "Play it" stood for. */
type LegacyBacklog = { fields: Values; actions: LegacyRequest[] };
type LegacyRequest = { path: string; values: Values; shown?: string };

declare const htmx: {
  config: { timeout: number };
  ajax(method: string, path: string, context: Record<string, unknown>): Promise<void>;
  swap(target: Element, content: string, how: object, options: { selectOOB: string }): void;
};

type On = <Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
  isCapturing?: boolean,
) => void;

interface WindowEventMap {
  visibilitychange: Event; // it bubbles up from the document

  // The page's own events
  start: Event; // every module has loaded
  reopen: Event; // the page has come from the worker, with no game
  drawn: Event; // the table has been drawn, after any change
  restored: CustomEvent<string>; // the server has taken back the game with this key
  shownote: CustomEvent<string>; // asks the table to show these words
}
