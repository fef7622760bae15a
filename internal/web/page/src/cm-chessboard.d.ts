// cm-chessboard comes without types. These are for the parts that the page uses.
declare module "cm-chessboard/src/Chessboard.js" {
  export const COLOR: { white: "w"; black: "b" };
  export class Chessboard {
    constructor(
      element: HTMLElement,
      props: {
        position: string;
        orientation: "w" | "b";
        style: { pieces: { tileSize: number }; showCoordinates: boolean; animationDuration: number };
      },
    );
    setPosition(fen: string, animated: boolean): Promise<void>;
    getPiece(square: string): string | null;
    destroy(): void;
  }
}
