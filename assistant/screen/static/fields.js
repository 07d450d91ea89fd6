// Reading a form, to find what was changed on it.

export const valueOf = (input) => (input.type === "checkbox" ? input.checked : ["number", "range"].includes(input.type) ? +input.value : input.value.trim());
export const changed = (now, before) => Object.fromEntries(Object.entries(now).filter(([key, value]) => value !== before[key]));
