import { config } from "./config.js";
import { emit } from "./events.js";
import "./heading.js";
import "./input.js";
import { pending, send } from "./outbox.js";
import { beat } from "./pulse.js";
import "./queue-list.js";
import { advance, open } from "./queue.js";
import "./saving.js";

for (const action of pending()) emit("queued", action);
send();
if (config.opening && !config.list) open(config.opening);
else advance();
beat();
