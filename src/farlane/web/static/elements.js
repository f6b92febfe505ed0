export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const errorLine = (message) => element("p", { className: "error", role: "alert", textContent: message });

// The title of the question that is waiting, if there is one.
export const asked = () => document.getElementById("asked")?.textContent;
