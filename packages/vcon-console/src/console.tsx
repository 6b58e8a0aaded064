import { render } from 'preact';
import { App } from './shell/app.tsx';
import './styles/index.css';

// A browser navigates to a file dropped outside a drop target, and leaving the page would lose the API key.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

render(<App />, document.getElementById('console') ?? document.body);
