import { findProgram, isAvailable } from '@strongroom/vcon-store/testing';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { serveBuilt } from '../support/command.ts';
import { useServer } from '../support/server.ts';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome'].map(findProgram).find(Boolean);

export const hasBrowser = isAvailable(executablePath, 'Install Chromium: apt-get install chromium.');

/** A person at one tab of the console. */
class Visitor {
  /** The URL of every request that the page made, and what the API answered. */
  requests = [];
  answers = [];
  /** Uncaught errors, and whatever the page's policy blocked. */
  faults = [];

  constructor(page, origin) {
    Object.assign(this, { page, origin });
    page.setDefaultTimeout(20_000);
    page.on('request', (request) => this.requests.push(request.url()));
    page.on('response', (response) => {
      if (response.request().resourceType() === 'fetch') this.answers.push(response.text().catch(() => ''));
    });
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => /Security Policy|Trusted/.test(message.text()) && this.faults.push(message.text()));
  }

  async unlock(token) {
    await this.page.getByLabel('Key', { exact: true }).fill(token);
    await this.page.keyboard.press('Enter');
  }

  click(name) {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  fill(label, text) {
    return this.page.getByLabel(label, { exact: true }).fill(text);
  }

  /** Presses a button of the open dialog. */
  answer(name) {
    return this.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  go(place) {
    return this.page.evaluate((hash) => location.assign(hash), `#/${place}`);
  }

  async listHas(count) {
    await expect.poll(() => this.page.locator('.loading').count(), { timeout: 20_000 }).toBe(0);
    await expect.poll(() => this.page.locator('.list-row').count(), { timeout: 20_000 }).toBe(count);
  }

  /** What is on screen passes axe and fits the width, wide and light as well as narrow and dark. */
  async expectAccessible() {
    const { page } = this;
    await page.waitForFunction(() => !document.querySelector('.loading'));
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ['dark', 320],
      ['light', 1280],
    ]) {
      await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize({ width, height: 900 })]);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  }
}

/** The built server and a browser, for one suite. `server` shares its database, to set things up and read the logs. */
export function useConsole() {
  const server = useServer();
  const endings = [];
  let browser;
  let page;
  let origin;
  let visits = 0;
  beforeAll(async () => {
    const serving = serveBuilt(['--config', server.site.configFile], {}, (end) => endings.push(end));
    // Playwright's own arguments turn off Chromium's background networking.
    browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    // One tab serves every test, since a new one costs more than most of them. Loading the page forgets everything.
    page = await browser.newPage({ ignoreHTTPSErrors: true, viewport: { width: 1280, height: 900 } });
    origin = `https://127.0.0.1:${(await serving).port}`;
  });
  afterAll(() => Promise.all([browser?.close(), ...endings.map((end) => end())]));

  async function visit(client = undefined, place = '') {
    const visitor = new Visitor(page, origin);
    onTestFinished(() => {
      for (const event of ['request', 'response', 'pageerror', 'console']) page.removeAllListeners(event);
      expect(visitor.faults).toEqual([]);
    });
    // A new query makes it a new page, where a new fragment alone would not.
    await page.goto(`${origin}/console/?visit=${++visits}#/${place}`);
    if (client) {
      await visitor.unlock(client.token);
      await page.getByRole('navigation').waitFor();
    }
    return visitor;
  }
  return { server, visit };
}
