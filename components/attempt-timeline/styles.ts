import { css } from 'lit';

export const timelineStyles = css`
  .list {
    --_row-height: round(max(2.45em, var(--_target) - 4px), 1px);
    padding: 0.6em 1em 1em;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 0.55em;
    padding: 0 0.85em;
  }
  b {
    white-space: nowrap;
  }
  .group {
    padding: 0.2em 0.1em 0;
  }
  .group b {
    flex: 0 0.2 auto;
  }
  .card {
    border-inline: var(--_hairline);
  }
  .row.attempt {
    --_row-background: var(--_surface);
    border: var(--_hairline);
    border-radius: 7px 7px 0 0;
  }
  .attempt .badge {
    flex-shrink: 1;
  }
  .attempt .grow {
    margin-left: -0.55em;
  }
  .row.changes.card {
    --_row-background: var(--_background);
    display: block;
    height: auto;
    padding-block: 0.45em 0.2em;
    border-top: 1px dashed var(--_border);
  }
  .changes p {
    margin: 0 0 0.3em;
  }
  .since {
    color: var(--_muted);
    font-size: 0.92em;
    font-weight: 600;
  }
  .last {
    border-bottom: var(--_hairline);
    border-radius: 0 0 7px 7px;
  }
  .event:not(.card) {
    border-radius: 5px;
  }
  .mark {
    height: 1.5em;
  }
  .label {
    flex: 1;
    color: var(--_muted);
  }
  .title {
    margin-right: 0.25em;
    font-weight: 500;
  }
  .title:not(.toned) {
    color: var(--_text);
  }
  .wait {
    padding-left: calc(0.85em + 1px);
    color: var(--_muted);
  }
  .brief {
    display: none;
  }

  .cards .rows {
    display: grid;
    grid-template-columns: repeat(12, minmax(0, 1fr));
  }
  .cards .row {
    /* Each card gives up a share of the gaps, so that all are as wide and the outer ones reach the edges. */
    --_gap: 3.6em;
    grid-area: var(--top) / var(--left) / var(--bottom) / var(--right);
    width: auto;
    height: auto;
    min-height: var(--_row-height);
    margin: 0 calc(var(--_gap) * (13 - var(--right)) / 12) 0 calc(var(--_gap) * (var(--left) - 1) / 12);
  }
  .cards .group:not(:first-child),
  .cards .last + .event:not(.card),
  .cards .event:not(.card) + .attempt ~ .attempt,
  .cards .event:not(.card) + .attempt {
    margin-top: 0.5em;
  }
  .cards .event.card {
    align-items: flex-start;
    padding-block: 0.45em;
  }
  .cards .card .label {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .cards .card .time {
    display: none;
  }
  .cards .row.wait {
    flex-direction: column;
    justify-self: end;
    gap: 0.1em;
    width: var(--_gap);
    padding: 0.7em 0 0;
    translate: 100%;
    background: none;
  }
  .cards .wait .icon {
    rotate: -90deg;
  }
  .cards .said {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .cards .brief {
    display: block;
    font-size: 0.8em;
    line-height: 1.2;
    text-align: center;
  }
  @container (width < 420px) {
    .list {
      padding-inline: 0.5em;
    }
    .time {
      display: none;
    }
  }
`;
