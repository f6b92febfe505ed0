import "./forms.js";
import "./keys.js";
