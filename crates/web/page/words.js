// The page's own words, in English and Chinese. The frame's words are the Rust code's.

const WORDS = {
  more: ["Files and links (F9)", "文件与链接 (F9)"],
  open: ["Open a file", "打开文件"],
  replay: ["Save the replay", "保存回放"],
  gif: ["Save a GIF", "保存 GIF"],
  link: ["Copy a link", "复制链接"],
  replayLink: ["Copy the replay's link", "复制回放链接"],
  exportData: ["Save all data", "导出全部数据"],
  importData: ["Bring in data", "导入数据"],
  fullScreen: ["Full screen", "全屏"],
  install: ["Install", "安装"],
  run: ["Run C programs", "运行 C 程序"],
  licences: ["Licences", "许可证"],
  close: ["OK", "好"],
  copied: ["It is copied to the clipboard.", "已复制到剪贴板。"],
  copyByHand: ["Copy this:", "请复制："],
  makingGif: ["Making the GIF…", "正在生成 GIF…"],
  pasteByHand: ["Paste here:", "请粘贴到这里："],
  tooLongToPaste: [
    "This is too long to paste. Open it as a file.",
    "内容过长，无法粘贴。请以文件形式打开。",
  ],
  reading: ["Reading {}…", "正在读取 {}…"],
  importing: ["Bringing in the data…", "正在导入数据…"],
  notData: [
    "{} was not made by “Save all data”. “Open a file” opens other files, one at a time.",
    "{} 不是“导出全部数据”生成的文件。其他文件请用“打开文件”逐个打开。",
  ],
  backUp: [
    "This browser may delete your rounds and progress, some after a week without a visit. Keep a copy.",
    "浏览器可能会删除你的对局和进度，有的在一周未访问后就会删除。请保存一份副本。",
  ],
  wrongAddress: ["This address cannot be opened.", "这个网址打不开。"],
  cannotOpen: ["The file cannot be opened.", "这个文件打不开。"],
  cannotDo: ["That has not worked.", "操作没有成功。"],
  cannotThink: ["The computer cannot make its move.", "电脑暂时无法行动。"],
  notKept: [
    "This browser's storage is full or switched off. Play goes on, but is lost when the tab closes, unless you use “Save all data”.",
    "浏览器存储已满或被禁用。游戏可以继续，但关闭页面后不会保留，除非使用“导出全部数据”。",
  ],
  linkDamaged: [
    "This link is damaged or cut short. Ask for it again, and copy all of it.",
    "链接已损坏或不完整。请重新获取并完整复制。",
  ],
  linkTooLarge: [
    "This link is too large: the limit is a million characters, and 16 MiB unpacked.",
    "链接过大：上限为一百万个字符，解压后 16 MiB。",
  ],
  tooLargeForLink: [
    "This is too large for a link. Send it as a file.",
    "内容过大，无法放入链接。请以文件形式发送。",
  ],
  fileTooLarge: ["{}: larger than the limit of {} MiB", "{}：超过 {} MiB 的上限"],
  unreadable: ["{} cannot be read. Is it a folder?", "无法读取 {}。它是文件夹吗？"],
  notLoaded: [
    "A part of the arcade could not be loaded. Check the connection, or reload the page. ({})",
    "部分内容未能加载。请检查网络或刷新页面。（{}）",
  ],
  cannotStart: [
    "The arcade could not start. It needs a web server and a recent browser. ({})",
    "游戏无法启动。需要网页服务器和较新的浏览器。（{}）",
  ],
  stopped: [
    "The arcade has stopped on an error. Reload the page to go on from the last save. ({})",
    "游戏因错误而停止。刷新页面即可从上次保存处继续。（{}）",
  ],
};

/** @typedef {keyof typeof WORDS} Word */

/**
 * @param {Word} word
 * @param {unknown[]} values One for each `{}`.
 */
export function say(word, ...values) {
  return fill(WORDS[word], values);
}

/** @type {(both: string[], values?: unknown[]) => string} */
export function fill(both, values = []) {
  const text = both[document.documentElement.lang.startsWith("zh") ? 1 : 0];
  return text.replaceAll("{}", () => String(values.shift()));
}
