import "./forms.js";
import "./keys.js";
import "./tables.js";
