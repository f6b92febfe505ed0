import "./completion.js";
import "./find.js";
import "./forms.js";
import "./mentions.js";
import "./names.js";
import "./roll_dice.js";
import "./keys.js";
import "./tables.js";
