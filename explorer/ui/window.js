// Joins `size_guard.js` and `wording.js` to Streamlit.

export default function ({ data }) {
  const settings = JSON.parse(data);
  guardSizes(settings.bounds);
  translate(settings);
}
