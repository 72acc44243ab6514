// This page's words, in English and Chinese. The compiler's messages come with both.

import { fill } from "../words.js";

const WORDS = {
  title: ["{} - fangkuai run", "{} - fangkuai 运行 C 程序"],
  programs: ["My programs", "我的程序"],
  example: ["{} (the example)", "{}（示例）"],
  new: ["New", "新建"],
  open: ["Open files", "打开文件"],
  link: ["Copy a link", "复制链接"],
  picture: ["Save the picture", "保存图片"],
  otherLanguage: ["中文", "English"],
  arcade: ["Arcade", "游戏厅"],
  run: ["Run", "运行"],
  pause: ["Pause", "暂停"],
  resume: ["Go on", "继续"],
  step: ["Step", "单步"],
  stop: ["Stop", "停止"],
  speed: ["Speed", "速度"],
  fastest: ["Fastest", "最快"],
  files: ["The program's files", "程序的文件"],
  actions: ["Files…", "文件…"],
  newFile: ["Make a file", "新建文件"],
  addFiles: ["Add files", "添加文件"],
  saveFile: ["Save this file", "保存此文件"],
  renameFile: ["Rename this file", "重命名此文件"],
  removeFile: ["Remove this file", "删除此文件"],
  removeProgram: ["Delete this program", "删除此程序"],
  dialect: ["Dialect", "编译器"],
  anyDialect: ["Any dialect", "自动识别"],
  text: ["The file's text. Esc, then Tab, leaves it.", "文件内容。先按 Esc 再按 Tab 可离开。"],
  pasteHere: ["Type or paste here.", "请在这里输入或粘贴。"],
  notShown: [
    "This file of {} bytes is not shown. The program can read it.",
    "此文件有 {} 字节，不在这里显示。程序可以读取它。",
  ],
  notices: ["Errors and warnings", "错误和警告"],
  variables: ["Variables", "变量"],
  noVariables: ["Pause or step to see them.", "暂停或单步执行时显示。"],
  screen: ["The program's screen. Shift+Tab leaves it.", "程序的屏幕。按 Shift+Tab 可离开。"],
  printed: ["Printed text", "输出的文字"],
  savePrinted: ["Save the text", "保存文字"],
  onlyTheEnd: ["[Only the end is shown here.]", "［这里只显示末尾部分。］"],
  space: ["Space", "空格"],
  keyboard: ["Keyboard", "键盘"],
  moreKeys: ["More…", "更多…"],

  idle: ["Press Run, or paste a program of your own.", "请按“运行”，或粘贴你自己的程序。"],
  compiling: ["Compiling…", "正在编译…"],
  faulty: ["The program has errors.", "程序有错误。"],
  running: ["Running.", "正在运行。"],
  waiting: ["It waits for a key.", "正在等待按键。"],
  paused: ["Paused at line {}.", "暂停在第 {} 行。"],
  pausedNowhere: ["Paused.", "已暂停。"],
  ended: ["The program has ended.", "程序已结束。"],
  stopped: ["Stopped.", "已停止。"],
  crashed: ["The program has crashed.", "程序崩溃了。"],
  takenAs: ["Dialect: {}.", "类型：{}。"],
  edited: ["The text has changed; Run starts the new one.", "内容已修改；按“运行”执行新程序。"],
  needsCompiler: [
    "On a computer with a C++ compiler, `fangkuai run` can run it.",
    "在装有 C++ 编译器的电脑上，可以用 `fangkuai run` 运行它。",
  ],
  noSource: [
    "There is nothing to run: no file's name ends in .c or .cpp.",
    "没有可以运行的文件：文件名应以 .c 或 .cpp 结尾。",
  ],
  failed: ["The program could not be run. ({})", "程序无法运行。（{}）"],

  askName: ["The file's name:", "文件名："],
  badName: [
    "A file's name cannot be empty, or have any of \\ / : in it.",
    "文件名不能为空，也不能含有 \\ / :。",
  ],
  nameTaken: ["There is a file {} already.", "已经有名为 {} 的文件。"],
  askRemoveFile: ["Remove {} for good?", "要永久删除 {} 吗？"],
  askRemoveProgram: ["Delete {} and all its files for good?", "要永久删除 {} 及其全部文件吗？"],
  notText: ["{} is not a program's text.", "{} 不是程序的源代码。"],
  opened: [
    "{} is open. What you had is still in the list at the top left.",
    "已打开 {}。原来的程序仍在左上角的列表中。",
  ],
  added: ["Added to this program: {}", "已添加到此程序：{}"],
  replaced: [
    "Replaced: {}. The program as it was is still in the list at the top left.",
    "已替换：{}。替换前的程序仍在左上角的列表中。",
  ],
  notKept: [
    "This browser's storage is full or switched off. Your text is lost when the tab closes, unless you use “Save this file” or “Copy a link”.",
    "浏览器存储已满或被禁用。关闭页面后内容不会保留，除非使用“保存此文件”或“复制链接”。",
  ],
  cannotStart: [
    "The page could not be loaded. Check the connection, and reload it. ({})",
    "页面未能加载。请检查网络并刷新。（{}）",
  ],
};

/** @typedef {keyof typeof WORDS} Word */

/** @type {(word: Word, ...values: unknown[]) => string} */
export const say = (word, ...values) => fill(WORDS[word], values);

/** Puts the words into the elements that name one. */
export function showWords() {
  /** @type {(each: Element, name: string) => string} */
  const wordIn = (each, name) => say(/** @type {Word} */ (each.getAttribute(name)));
  for (const each of document.querySelectorAll("[data-word]")) {
    each.textContent = wordIn(each, "data-word");
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", wordIn(each, "data-label"));
    if (each.matches("select")) each.setAttribute("title", wordIn(each, "data-label"));
  }
}
