<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Discard and continue</source>
        <translation>放弃并继续</translation>
    </message>
    <message>
        <source>Something unexpected went wrong. Your saved work is safe.</source>
        <translation>发生意外错误。已保存的内容不受影响。</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>查看日志</translation>
    </message>
</context>
<context>
    <name>MenuBar</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>About Leafbench</source>
        <translation>关于 Leafbench</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>新建项目…</translation>
    </message>
    <message>
        <source>Open a project…</source>
        <translation>打开项目…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Open the demo</source>
        <translation>打开演示项目</translation>
    </message>
    <message>
        <source>Back up the project…</source>
        <translation>备份项目…</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>恢复备份…</translation>
    </message>
    <message>
        <source>Check the project</source>
        <translation>检查项目</translation>
    </message>
    <message>
        <source>Station settings…</source>
        <translation>工位设置…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言 (Language)</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>重置布局</translation>
    </message>
    <message>
        <source>Grades tobacco, tea and grain from spectra and photos.</source>
        <translation>根据光谱和照片对烟叶、茶叶和谷物分级。</translation>
    </message>
    <message>
        <source>Free software under the MIT licence. Uses Qt {version} under the LGPL.</source>
        <translation>本软件是采用 MIT 许可证的自由软件，依据 LGPL 使用 Qt {version}。</translation>
    </message>
    <message>
        <source>The Chinese and Spanish translations are model-made.</source>
        <translation>中文和西班牙文译文由模型生成。</translation>
    </message>
</context>
<context>
    <name>Plot</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>图表</translation>
    </message>
</context>
<context>
    <name>ProgressStrip</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>ProjectActions</name>
    <message>
        <source>Open a project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Choose an empty folder for the project</source>
        <translation>为项目选择一个空文件夹</translation>
    </message>
    <message>
        <source>Preparing the demo</source>
        <translation>正在准备演示项目</translation>
    </message>
    <message>
        <source>Back up the project</source>
        <translation>备份项目</translation>
    </message>
    <message>
        <source>The backup is saved and complete.</source>
        <translation>备份已完整保存。</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>The backup is restored.</source>
        <translation>备份已恢复。</translation>
    </message>
    <message>
        <source>The project is sound: nothing is missing.</source>
        <translation>项目完好，没有缺失。</translation>
    </message>
    <message>
        <source>Check the project</source>
        <translation>检查项目</translation>
    </message>
    <message>
        <source>Missing or damaged files: {count}</source>
        <translation>缺失或损坏的文件：{count}</translation>
    </message>
</context>
<context>
    <name>Rail</name>
    <message>
        <source>Grade</source>
        <translation>分级</translation>
    </message>
    <message>
        <source>Collect</source>
        <translation>采集</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>训练</translation>
    </message>
</context>
<context>
    <name>SimulatedBadge</name>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Made by a simulator, not measured on a real sample</source>
        <translation>由模拟器生成，并非真实样品的测量结果</translation>
    </message>
</context>
<context>
    <name>StationDialog</name>
    <message>
        <source>Station settings</source>
        <translation>工位设置</translation>
    </message>
    <message>
        <source>Foot pedal key</source>
        <translation>脚踏开关按键</translation>
    </message>
    <message>
        <source>A calibration lasts</source>
        <translation>校准有效期</translation>
    </message>
    <message>
        <source>Grading then waits for a new one. Leave empty for no time limit.</source>
        <translation>到期后须重新校准才能分级。留空表示不限时间。</translation>
    </message>
    <message>
        <source>hours</source>
        <translation>小时</translation>
    </message>
    <message>
        <source>Or at most</source>
        <translation>或最多</translation>
    </message>
    <message>
        <source>Whichever comes first. Leave empty for no limit on the count.</source>
        <translation>以先到者为准。留空表示不限次数。</translation>
    </message>
    <message>
        <source>readings</source>
        <translation>次测量</translation>
    </message>
    <message>
        <source>Check tile tolerance</source>
        <translation>核查色板容差</translation>
    </message>
    <message>
        <source>Grading waits when the tile is further than this from its reference.</source>
        <translation>色板与参考值的色差超过此值时暂停分级。</translation>
    </message>
    <message>
        <source>Shift length</source>
        <translation>班次时长</translation>
    </message>
    <message>
        <source>The check tile is measured at the start of each shift.</source>
        <translation>每个班次开始时测量核查色板。</translation>
    </message>
    <message>
        <source>Grading only</source>
        <translation>仅分级</translation>
    </message>
    <message>
        <source>Hides Collect and Train.</source>
        <translation>隐藏“采集”和“训练”。</translation>
    </message>
    <message>
        <source>Click the box, then press the pedal.</source>
        <translation>单击此框，然后踩下脚踏开关。</translation>
    </message>
    <message>
        <source>The installer has set this station to grading only.</source>
        <translation>安装人员已将此工位设为仅用于分级。</translation>
    </message>
</context>
<context>
    <name>Troubles</name>
    <message>
        <source>This is not a Leafbench project. Choose the folder that holds project.sqlite.</source>
        <translation>这不是 Leafbench 项目。请选择含有 project.sqlite 的文件夹。</translation>
    </message>
    <message>
        <source>Another Leafbench has this open. Close it there first.</source>
        <translation>另一个 Leafbench 正在使用此项目。请先在那里关闭。</translation>
    </message>
    <message>
        <source>This needs a newer release of Leafbench.</source>
        <translation>需要更新版本的 Leafbench 才能打开。</translation>
    </message>
    <message>
        <source>This is read-only. Use a folder that you may write to.</source>
        <translation>此位置为只读。请使用可写入的文件夹。</translation>
    </message>
    <message>
        <source>The disk is full. Free some space and try again.</source>
        <translation>磁盘已满。请释放空间后重试。</translation>
    </message>
    <message>
        <source>The disk failed. Check that it is there and not full.</source>
        <translation>磁盘读写失败。请确认磁盘已连接且未满。</translation>
    </message>
    <message>
        <source>The database is damaged. Restore the project from a backup.</source>
        <translation>数据库已损坏。请从备份恢复项目。</translation>
    </message>
    <message>
        <source>This is missing or damaged. Import it again, or restore a backup.</source>
        <translation>文件缺失或已损坏。请重新导入或恢复备份。</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Welcome to Leafbench</source>
        <translation>欢迎使用 Leafbench</translation>
    </message>
    <message>
        <source>A project is a folder that holds your samples, models and grades.</source>
        <translation>项目是一个文件夹，用于存放样品、模型和分级结果。</translation>
    </message>
    <message>
        <source>Open a project…</source>
        <translation>打开项目…</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>新建项目…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示项目</translation>
    </message>
</context>
<context>
    <name>_Choice</name>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
</context>
<context>
    <name>_Typed</name>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
</context>
</TS>
