import { css } from 'lit';

export const findingsStyles = css`
  .score {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.1em 0.9em;
    padding: 0.6em 1em;
    border-bottom: var(--_hairline);
    background: var(--_surface);
    font-variant-numeric: tabular-nums;
  }
  .meter {
    width: 7em;
    height: 4px;
    border-radius: 2px;
    background: linear-gradient(90deg, var(--_tone) calc(100% * var(--share)), var(--_border) 0);
  }
  .counts {
    margin-left: auto;
  }
  .list {
    /* An estimate, until a row is measured. */
    --_row-height: round(4.4em, 1px);
    margin-bottom: -1px;
  }
  .row {
    display: grid;
    grid-template-columns: 5.8em minmax(0, 1fr) auto;
    grid-template-areas: 'severity message facts' '. evidence evidence';
    column-gap: 0.9em;
    align-items: baseline;
    height: auto;
    padding: 0.65em 1em;
    border-bottom: var(--_hairline);
  }
  .row p {
    margin: 0;
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }
  .severity {
    grid-area: severity;
    font-weight: 500;
    white-space: nowrap;
  }
  .severity .icon {
    margin-right: 0.4em;
    vertical-align: -0.17em;
  }
  .message {
    grid-area: message;
  }
  .row .evidence {
    grid-area: evidence;
    margin-top: 0.15em;
    color: var(--_muted);
  }
  .facts {
    grid-area: facts;
    justify-content: end;
    align-items: baseline;
    overflow: visible;
    font-size: 0.92em;
  }
  .stepper {
    display: inline-flex;
    align-items: center;
    height: 1lh;
    margin: 0 -0.45em 0 -0.6em;
  }
  .facts > .stepper::before {
    content: none;
  }
  @container (width < 600px) {
    .row {
      grid-template-columns: auto minmax(0, 1fr);
      grid-template-areas: 'severity facts' 'message message' 'evidence evidence';
    }
    .row .message {
      margin-top: 0.15em;
    }
  }
  @container (width < 480px) {
    .meter {
      flex: 1;
    }
    .counts {
      width: 100%;
      font-size: 0.92em;
    }
  }
`;
