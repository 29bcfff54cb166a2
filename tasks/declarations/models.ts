// How the commands that take a model of any kind to its users are called.
import { declareCommand } from "../command.ts";
import { decimal, integer, required, text, UsageError } from "../flags.ts";
import { answerFlags } from "./roles.ts";

/** `export`. */
export const exportCommand = declareCommand({
  summary: "Write a model for use alone, in any JavaScript runtime",
  operands: "MODEL",
  description:
    "Writes a smaller model that gives the same answers. It holds no optimiser state and no training sentences,\n" +
    "so it cannot be resumed or extended: keep MODEL for that. A plain translator also loses its near matches,\n" +
    "which changes some translations.",
  flags: { out: required(text("FILE", "Where to write it")) },
});

/** `serve`. */
export const serveCommand = declareCommand({
  summary: "Answer requests for a model over HTTP",
  operands: "MODEL",
  description:
    "A role network answers POST /model/parse as Rasa does, and a translator POST /translate as LibreTranslate\n" +
    "does. GET /health says that the server is up. It asks for no key, so keep it behind something that does.",
  flags: {
    port: integer(0, 65535, "The port (default 5005); 0 takes any that is free"),
    host: text("ADDRESS", "The address to listen on (default 127.0.0.1, which only this machine reaches)"),
    cors: text("ORIGIN", "Let pages from this origin, or * for any, read the answers"),
    deadline: decimal(
      0.1,
      3600,
      "The seconds that a request may take to arrive, and to be answered (default 10)",
    ),
    ...answerFlags,
    languages: text("FROM,TO", "A translator's language codes, such as en,sv, where it does not know them"),
  },
  check(_, { languages }) {
    if (languages !== undefined && !/^[\w-]+,[\w-]+$/.test(languages)) {
      throw new UsageError(`--languages takes two codes such as en,sv, not "${languages}"`);
    }
  },
});
