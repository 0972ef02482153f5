declare module 'xml-js/lib/js2xml.js' {
  export { js2xml as default } from 'xml-js'
}
