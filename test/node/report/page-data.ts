import { gunzipSync } from 'node:zlib';

/** The JSON export inside a report. */
export function dataIn(html: string): string {
  const contents = JSON.parse(/<script type="application\/json" id="contents">(.*?)<\/script>/.exec(html)![1]!);
  return gunzipSync(Buffer.from(contents.trace, 'base64')).toString();
}
