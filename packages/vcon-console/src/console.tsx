import { render } from 'preact';
import { App } from './shell/app.tsx';
import './styles/index.css';

// A browser opens a file that is dropped beside its target, and leaving the page would forget the key.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

render(<App />, document.getElementById('console') ?? document.body);
