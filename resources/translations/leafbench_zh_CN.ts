<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>ActDialog</name>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>您的姓名</translation>
    </message>
    <message>
        <source>Allowed by</source>
        <translation>授权人</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN 码</translation>
    </message>
    <message>
        <source>Give a reason.</source>
        <translation>请填写原因。</translation>
    </message>
    <message>
        <source>Give your name.</source>
        <translation>请填写您的姓名。</translation>
    </message>
    <message>
        <source>Too many wrong PINs. Wait a minute, and try again.</source>
        <translation>PIN 码错误次数过多。请等一分钟再试。</translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>PIN 码错误。</translation>
    </message>
</context>
<context>
    <name>AgreementPane</name>
    <message>
        <source>Period</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>By week</source>
        <translation>按周</translation>
    </message>
    <message>
        <source>By day</source>
        <translation>按天</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>分级员</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>起始日</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>人工判定数</translation>
    </message>
    <message>
        <source>Agreed</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>No grader has settled or overridden any of these samples.</source>
        <translation>这些样品均未经分级员判定或改判。</translation>
    </message>
    <message>
        <source>Of the samples that a grader decided, the share that got the model&apos;s best guess. If one line falls, talk to that grader. If all fall, check the instrument and the model.</source>
        <translation>分级员判定的样品中，与模型首选等级一致的比例。若只有一条线下降，请与该分级员沟通；若全部下降，请检查仪器和模型。</translation>
    </message>
</context>
<context>
    <name>AgreementPlot</name>
    <message>
        <source>Agreement with the model</source>
        <translation>与模型的一致率</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>起始日</translation>
    </message>
    <message>
        <source>Agreement (%)</source>
        <translation>一致率 (%)</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>分级员</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>人工判定数</translation>
    </message>
    <message>
        <source>Agreed</source>
        <translation>一致</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>BeltDialog</name>
    <message>
        <source>Belt mode</source>
        <translation>传送带模式</translation>
    </message>
    <message>
        <source>The belt is running. Nothing will be graded or diverted once it stops.</source>
        <translation>传送带正在运行。停止后将不再分级或分流。</translation>
    </message>
    <message>
        <source>Stop the belt</source>
        <translation>停止传送带</translation>
    </message>
</context>
<context>
    <name>BeltView</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Export the counts…</source>
        <translation>导出计数…</translation>
    </message>
    <message>
        <source>Belt mode counts frames, not samples. The counts are saved with the lot as it runs.</source>
        <translation>传送带模式统计的是帧，而不是样品。计数在运行中随批次保存。</translation>
    </message>
    <message>
        <source>Belt mode needs a model that grades from photos alone.</source>
        <translation>传送带模式需要仅凭照片分级的模型。</translation>
    </message>
    <message>
        <source>Give your name and scan a lot first, on the Grade screen.</source>
        <translation>请先在分级界面输入姓名并扫描批次。</translation>
    </message>
    <message>
        <source>Connect the camera and its lamp first.</source>
        <translation>请先连接相机及其光源。</translation>
    </message>
    <message>
        <source>Take the dark and white references first, on the Grade screen.</source>
        <translation>请先在“分级”界面采集暗参考和白参考。</translation>
    </message>
    <message>
        <source>The run has been stopped.</source>
        <translation>运行已停止。</translation>
    </message>
    <message>
        <source>Grading the belt.</source>
        <translation>正在对传送带分级。</translation>
    </message>
    <message>
        <source>Tick the grades to divert, and start.</source>
        <translation>勾选要分流的等级，然后开始。</translation>
    </message>
    <message>
        <source>Belt counts</source>
        <translation>传送带计数</translation>
    </message>
</context>
<context>
    <name>CameraPanel</name>
    <message>
        <source>Next sample</source>
        <translation>下一个样品</translation>
    </message>
    <message>
        <source>Back to live</source>
        <translation>返回实时画面</translation>
    </message>
    <message>
        <source>Measurements</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Drag to choose the region that is used. Double-click to use all.</source>
        <translation>拖动以选择使用的区域，双击则使用整个画面。</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>拍摄</translation>
    </message>
    <message>
        <source>Plug in a camera, and choose it from the list.</source>
        <translation>请接上相机，并在列表中选择。</translation>
    </message>
    <message>
        <source>Check the cables of the camera and the lamp.</source>
        <translation>请检查相机和光源的线缆。</translation>
    </message>
    <message>
        <source>Starting the camera…</source>
        <translation>正在启动相机…</translation>
    </message>
    <message>
        <source>Put the sample under the camera.</source>
        <translation>请将样品放在相机下方。</translation>
    </message>
    <message>
        <source>Take dark reference</source>
        <translation>采集暗参考</translation>
    </message>
    <message>
        <source>Cap the lens.</source>
        <translation>请盖上镜头盖。</translation>
    </message>
    <message>
        <source>Take white reference</source>
        <translation>采集白参考</translation>
    </message>
    <message>
        <source>Uncap the lens, and fill the picture with the white sheet.</source>
        <translation>请取下镜头盖，让白板充满画面。</translation>
    </message>
    <message>
        <source>The camera is unplugged. Plug it in, and it will be picked up again.</source>
        <translation>相机已断开。重新接上后会自动恢复。</translation>
    </message>
    <message>
        <source>corrected</source>
        <translation>已校正</translation>
    </message>
</context>
<context>
    <name>Certificate</name>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Draft: the lot is open</source>
        <translation>草稿：批次未关闭</translation>
    </message>
    <message>
        <source>Void</source>
        <translation>已作废</translation>
    </message>
    <message>
        <source>Printed {time}</source>
        <translation>打印于 {time}</translation>
    </message>
    <message>
        <source>Page {page} of {pages}</source>
        <translation>第 {page} 页，共 {pages} 页</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Opened, closed</source>
        <translation>起止时间</translation>
    </message>
    <message>
        <source>Graded by</source>
        <translation>分级人</translation>
    </message>
    <message>
        <source>This replaces the lot&apos;s earlier certificate. Reopened: {reason}</source>
        <translation>本证书取代该批次先前的证书。重开原因：{reason}</translation>
    </message>
    <message>
        <source>Grading certificate</source>
        <translation>分级证书</translation>
    </message>
    <message>
        <source>No. {number}</source>
        <translation>编号 {number}</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>综合等级</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>规格</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>重量</translation>
    </message>
    <message>
        <source>For the station</source>
        <translation>收购站签字</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Not graded</source>
        <translation>未定级</translation>
    </message>
    <message>
        <source>Bales</source>
        <translation>各包明细</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>包号</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
</context>
<context>
    <name>ColourPlane</name>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Coordinates</source>
        <translation>坐标</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>系列</translation>
    </message>
    <message>
        <source>Spots</source>
        <translation>测点</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>当前样品</translation>
    </message>
</context>
<context>
    <name>ConnectionForm</name>
    <message>
        <source>Instrument</source>
        <translation>仪器</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Choose a port, or type its name</source>
        <translation>选择端口，或输入端口名称</translation>
    </message>
    <message>
        <source>Find automatically</source>
        <translation>自动查找</translation>
    </message>
    <message>
        <source>Simulator</source>
        <translation>模拟器</translation>
    </message>
    <message>
        <source>List the ports again</source>
        <translation>刷新端口列表</translation>
    </message>
</context>
<context>
    <name>Corrections</name>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>包号</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>The next measurement replaces “{sample}”.</source>
        <translation>下一次测量将取代“{sample}”。</translation>
    </message>
    <message>
        <source>Scan or type a lot</source>
        <translation>扫描或输入批号</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>“{sample}” will stay on record, and count for nothing.</source>
        <translation>“{sample}”将保留在记录中，但不再计入。</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>申报类别</translation>
    </message>
    <message>
        <source>Type your name first.</source>
        <translation>请先输入姓名。</translation>
    </message>
    <message>
        <source>This product has no other open lot.</source>
        <translation>该产品没有其他未关闭的批次。</translation>
    </message>
    <message>
        <source>To the lot</source>
        <translation>移至批次</translation>
    </message>
    <message>
        <source>Void {name}? It stays in the record, and no longer counts.</source>
        <translation>作废 {name}？记录会保留，但不再计入。</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新名称</translation>
    </message>
    <message>
        <source>Close {name}? Its result is stored, and it can no longer be changed.</source>
        <translation>关闭 {name}？结果将被保存，之后不能再修改。</translation>
    </message>
    <message>
        <source>Some samples still wait for a grade or a weight.</source>
        <translation>仍有样品等待定级或称重。</translation>
    </message>
    <message>
        <source>Reopen {name}? Its certificate then no longer holds.</source>
        <translation>重开 {name}？其证书随之失效。</translation>
    </message>
</context>
<context>
    <name>Counts</name>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Frames</source>
        <translation>帧数</translation>
    </message>
    <message>
        <source>From frame</source>
        <translation>起始帧</translation>
    </message>
    <message>
        <source>To frame</source>
        <translation>结束帧</translation>
    </message>
    <message>
        <source>Time (s)</source>
        <translation>时间 (s)</translation>
    </message>
    <message>
        <source>Why it was not graded</source>
        <translation>未分级的原因</translation>
    </message>
    <message>
        <source>No frame has gone ungraded.</source>
        <translation>没有未分级的帧。</translation>
    </message>
    <message>
        <source>Every ungraded frame is counted; the last {count} runs are listed.</source>
        <translation>未分级的帧全部计数，此处列出最近 {count} 段。</translation>
    </message>
    <message>
        <source>Not started</source>
        <translation>尚未开始</translation>
    </message>
    <message>
        <source>Graded a second</source>
        <translation>每秒分级帧数</translation>
    </message>
    <message>
        <source>Pulses</source>
        <translation>脉冲数</translation>
    </message>
    <message>
        <source>Missed frames</source>
        <translation>漏检帧</translation>
    </message>
    <message>
        <source>Refused frames</source>
        <translation>无效帧</translation>
    </message>
    <message>
        <source>Late pulses</source>
        <translation>延误脉冲</translation>
    </message>
    <message>
        <source>In doubt</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>Missed: grading was still busy.</source>
        <translation>漏检：上一帧尚在分级。</translation>
    </message>
</context>
<context>
    <name>Courier</name>
    <message>
        <source>Saved {file}</source>
        <translation>已保存 {file}</translation>
    </message>
    <message>
        <source>Closed lots cannot be sent now. They are safe, and will follow.</source>
        <translation>现在无法发送已关闭的批次。数据安全，稍后会补发。</translation>
    </message>
</context>
<context>
    <name>DifferenceChart</name>
    <message>
        <source>Predicted less laboratory</source>
        <translation>预测值减化验值</translation>
    </message>
    <message>
        <source>Day graded</source>
        <translation>分级日期</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>行动限</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警戒限</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>偏差</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>化验</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>EvidenceView</name>
    <message>
        <source>Each reading</source>
        <translation>各次读数</translation>
    </message>
    <message>
        <source>Nearest training samples</source>
        <translation>最相近的训练样品</translation>
    </message>
    <message>
        <source>Among its nearest</source>
        <translation>与最近的样品对比</translation>
    </message>
</context>
<context>
    <name>ExplanationView</name>
    <message>
        <source>No place stands out: the evidence is spread over the photo.</source>
        <translation>没有突出的位置：依据分散在整张照片中。</translation>
    </message>
    <message>
        <source>Each number is how much that measurement counts.</source>
        <translation>每个数字表示该项测量的影响大小。</translation>
    </message>
    <message>
        <source>Highest at {band}</source>
        <translation>最高处：{band}</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>本样品</translation>
    </message>
    <message>
        <source>The stronger the mark, the more unusual.</source>
        <translation>标记越强，越不寻常。</translation>
    </message>
    <message>
        <source>This sample is within the limits.</source>
        <translation>本样品在限值以内。</translation>
    </message>
    <message>
        <source>What is unlike the training samples</source>
        <translation>与训练样品不同之处</translation>
    </message>
    <message>
        <source>Times the usual</source>
        <translation>通常值的倍数</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>What raises or lowers {name}</source>
        <translation>使{name}升高或降低之处</translation>
    </message>
    <message>
        <source>Blue (+) raises it above the mean, and orange (-) lowers it.</source>
        <translation>蓝色 (+) 使其高于平均值，橙色 (-) 使其降低。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>What speaks for {grade} rather than {other}</source>
        <translation>判为{grade}而非{other}的依据</translation>
    </message>
    <message>
        <source>Blue (+) speaks most for {grade}, and orange (-) against it.</source>
        <translation>蓝色 (+) 最支持{grade}，橙色 (-) 则相反。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
</context>
<context>
    <name>Filters</name>
    <message>
        <source>Find a lot</source>
        <translation>查找批次</translation>
    </message>
    <message>
        <source>Find a bale</source>
        <translation>查找包号</translation>
    </message>
    <message>
        <source>All lots</source>
        <translation>全部批次</translation>
    </message>
    <message>
        <source>All grades</source>
        <translation>全部等级</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>全部操作员</translation>
    </message>
    <message>
        <source>Dates</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>起始日</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>截止日</translation>
    </message>
    <message>
        <source>No such lot</source>
        <translation>没有该批次</translation>
    </message>
</context>
<context>
    <name>FtnirPanel</name>
    <message>
        <source>Stop watching</source>
        <translation>停止监视</translation>
    </message>
    <message>
        <source>Open files…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Watch folder…</source>
        <translation>监视文件夹…</translation>
    </message>
    <message>
        <source>Say what the file&apos;s numbers are.</source>
        <translation>请指明文件中数值的含义。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Scan a sample. Its file is taken as soon as it is complete.</source>
        <translation>请扫描样品。文件写完后会自动读取。</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Spectrum</source>
        <translation>光谱</translation>
    </message>
    <message>
        <source>Scans of each sample</source>
        <translation>每个样品的扫描次数</translation>
    </message>
    <message>
        <source>Make a simulated scan, or drop files here.</source>
        <translation>进行一次模拟扫描，或将文件拖到此处。</translation>
    </message>
    <message>
        <source>Drop spectrum files here, or watch the spectrometer&apos;s folder.</source>
        <translation>将光谱文件拖到此处，或监视光谱仪的文件夹。</translation>
    </message>
    <message>
        <source>Open files</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Open spectrum files</source>
        <translation>打开光谱文件</translation>
    </message>
    <message>
        <source>The folder that the spectrometer writes to</source>
        <translation>光谱仪保存文件的文件夹</translation>
    </message>
    <message>
        <source>Opening files</source>
        <translation>正在打开文件</translation>
    </message>
    <message>
        <source>Skip these files</source>
        <translation>跳过这些文件</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Files that could not be used</source>
        <translation>无法使用的文件</translation>
    </message>
    <message>
        <source>Watching {0}</source>
        <translation>正在监视 {0}</translation>
    </message>
    <message>
        <source>Cannot reach {0}. Trying again.</source>
        <translation>无法访问 {0}，正在重试。</translation>
    </message>
    <message>
        <source>is not a spectrum file</source>
        <translation>不是光谱文件</translation>
    </message>
    <message>
        <source>{0} does not say what it holds. Your answer is kept for later files.</source>
        <translation>{0} 未注明数据类型。您的回答也将用于之后的文件。</translation>
    </message>
    <message>
        <source>Where a file does not say: {0}</source>
        <translation>文件未注明时：{0}</translation>
    </message>
    <message>
        <source>Ask again</source>
        <translation>重新询问</translation>
    </message>
</context>
<context>
    <name>Gallery</name>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>The first {0} of {1}.</source>
        <translation>共 {1} 个，显示前 {0} 个。</translation>
    </message>
    <message>
        <source>Double-click to open.</source>
        <translation>双击打开。</translation>
    </message>
</context>
<context>
    <name>GradeNames</name>
    <message>
        <source>“{name}” is none of these: {grades}</source>
        <translation>“{name}”不在以下各项之中：{grades}</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>已测量</translation>
    </message>
    <message>
        <source>Pale Lemon</source>
        <translation>淡柠檬黄</translation>
    </message>
    <message>
        <source>Soft Lemon</source>
        <translation>弱柠檬黄</translation>
    </message>
    <message>
        <source>Moderate Lemon</source>
        <translation>中柠檬黄</translation>
    </message>
    <message>
        <source>Hard Lemon</source>
        <translation>强柠檬黄</translation>
    </message>
    <message>
        <source>Deep Lemon</source>
        <translation>深柠檬黄</translation>
    </message>
    <message>
        <source>Pale Orange</source>
        <translation>淡橘黄</translation>
    </message>
    <message>
        <source>Soft Orange</source>
        <translation>弱橘黄</translation>
    </message>
    <message>
        <source>Moderate Orange</source>
        <translation>中橘黄</translation>
    </message>
    <message>
        <source>Hard Orange</source>
        <translation>强橘黄</translation>
    </message>
    <message>
        <source>Deep Orange</source>
        <translation>深橘黄</translation>
    </message>
    <message>
        <source>Light Brown</source>
        <translation>浅棕</translation>
    </message>
    <message>
        <source>Oxidated Brown</source>
        <translation>氧化棕</translation>
    </message>
</context>
<context>
    <name>GradeWorkspace</name>
    <message>
        <source>Belt mode</source>
        <translation>传送带模式</translation>
    </message>
    <message>
        <source>Samples that are measured but not saved yet: {count}.</source>
        <translation>已测量但尚未保存的样品：{count} 个。</translation>
    </message>
    <message>
        <source>{bale} is taken as a bale. For the lot of that name, press F5.</source>
        <translation>{bale} 已作为包号。如需同名批次，请按 F5。</translation>
    </message>
    <message>
        <source>This sample was begun for {bale}. If it is that bale, scan it again.</source>
        <translation>此样品是为 {bale} 开始测量的。如属于该包，请重新扫描。</translation>
    </message>
    <message>
        <source>{bale} was not measured. If it is a new lot, press F5 and scan it.</source>
        <translation>{bale} 尚未测量。如果它是新批次，请按 F5 后扫描。</translation>
    </message>
    <message>
        <source>{bale} is a bale of {lot}. For a new lot of that name, press F5.</source>
        <translation>{bale} 是 {lot} 中的一包。如需新建同名批次，请按 F5。</translation>
    </message>
    <message>
        <source>{bale} is graded already. F8 measures it again or corrects it.</source>
        <translation>{bale} 已分级。按 F8 可重测或更正。</translation>
    </message>
    <message>
        <source>There is also a bale {bale} in the lot {lot}.</source>
        <translation>批次 {lot} 中也有包号 {bale}。</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>仪器</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>This sample has no bale or weight. Press F8 to enter them.</source>
        <translation>此样品没有包号和重量。请按 F8 录入。</translation>
    </message>
    <message>
        <source>Not taken: {bale} was measured without a weight. Press F8 to enter its weight, or scan the next bale and weigh again.</source>
        <translation>此重量未录入：{bale} 测量时没有重量。请按 F8 补录，或先扫描下一包再称重。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>Close or reopen</source>
        <translation>结束或重开</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Spectrophotometer</source>
        <translation>分光测色仪</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Guide</source>
        <translation>指南</translation>
    </message>
    <message>
        <source>Earlier samples</source>
        <translation>之前的样品</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Ticket</source>
        <translation>包签</translation>
    </message>
    <message>
        <source>Save before you close the lot.</source>
        <translation>请先保存，再结束批次。</translation>
    </message>
    <message>
        <source>Scans of this lot are still to be graded. F12 lists them.</source>
        <translation>本批次还有扫描尚未定级。按 F12 查看。</translation>
    </message>
    <message>
        <source>Samples still to settle: {count}.</source>
        <translation>待判定的样品：{count} 个。</translation>
    </message>
    <message>
        <source>Samples without a weight: {count}.</source>
        <translation>没有重量的样品：{count}。</translation>
    </message>
    <message>
        <source>The lot has no supplier.</source>
        <translation>该批次没有供货人。</translation>
    </message>
    <message>
        <source>Scans that need your decision: {count}.</source>
        <translation>需要您决定的扫描：{count}。</translation>
    </message>
    <message>
        <source>A bale is entered and not measured.</source>
        <translation>已输入一个包号，但尚未测量。</translation>
    </message>
    <message>
        <source>A sample is only partly measured.</source>
        <translation>有一个样品尚未测完。</translation>
    </message>
    <message>
        <source>Close lot</source>
        <translation>结束批次</translation>
    </message>
</context>
<context>
    <name>Guide</name>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Retake any spot, or finish the sample.</source>
        <translation>可重测任一测点，或完成该样品。</translation>
    </message>
    <message>
        <source>Calibrate</source>
        <translation>校准</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Plug in the instrument and switch it on.</source>
        <translation>请接上仪器并开机。</translation>
    </message>
    <message>
        <source>Point the instrument into its zero box.</source>
        <translation>请将仪器对准调零盒。</translation>
    </message>
    <message>
        <source>Block the lamp, or cap the probe.</source>
        <translation>请遮住光源，或盖上探头。</translation>
    </message>
    <message>
        <source>Put the instrument on its white standard.</source>
        <translation>请将仪器放在标准白板上。</translation>
    </message>
    <message>
        <source>Set reference</source>
        <translation>设定参考值</translation>
    </message>
    <message>
        <source>Put the instrument on the clean check tile. Every later check is compared with this reading.</source>
        <translation>请将仪器放在洁净的核查色板上。以后每次核查都与本次读数比较。</translation>
    </message>
    <message>
        <source>Check tile</source>
        <translation>测量核查色板</translation>
    </message>
    <message>
        <source>Put the instrument on the check tile.</source>
        <translation>请将仪器放在核查色板上。</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>重新开始</translation>
    </message>
    <message>
        <source>This sample was begun with another instrument or mode.</source>
        <translation>该样品此前是用其他仪器或模式测量的。</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>calibrated at {time}</source>
        <translation>{time} 已校准</translation>
    </message>
    <message>
        <source>not calibrated</source>
        <translation>未校准</translation>
    </message>
    <message>
        <source>tile ΔE00 {value}</source>
        <translation>色板 ΔE00 {value}</translation>
    </message>
    <message>
        <source>The check tile is out of tolerance. Clean it and the white standard, calibrate, and check again. If it stays out, tell the analyst.</source>
        <translation>核查色板超出容差。请清洁色板和标准白板，校准后再次核查。若仍超差，请告知分析员。</translation>
    </message>
    <message>
        <source>The calibration has expired. Calibrate to go on.</source>
        <translation>校准已过期，请校准后继续。</translation>
    </message>
    <message>
        <source>The lamp is getting weak. Have it replaced soon.</source>
        <translation>光源正在衰减，请尽快安排更换。</translation>
    </message>
    <message>
        <source>The battery is low. Change or charge it soon.</source>
        <translation>电池电量低，请尽快更换或充电。</translation>
    </message>
    <message>
        <source>The instrument advises a new calibration.</source>
        <translation>仪器建议重新校准。</translation>
    </message>
    <message>
        <source>Put the instrument on the sample.</source>
        <translation>请将仪器放在样品上。</translation>
    </message>
    <message>
        <source>Retake: put the instrument on spot {spot} of {count}.</source>
        <translation>重测：请将仪器放在第 {spot} 个测点上（共 {count} 个）。</translation>
    </message>
    <message>
        <source>Put the instrument on spot {spot} of {count}.</source>
        <translation>请将仪器放在第 {spot} 个测点上（共 {count} 个）。</translation>
    </message>
</context>
<context>
    <name>GuideDialog</name>
    <message>
        <source>Print…</source>
        <translation>打印…</translation>
    </message>
    <message>
        <source>Save as PDF…</source>
        <translation>另存为 PDF…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>已保存 {file}</translation>
    </message>
</context>
<context>
    <name>HandBar</name>
    <message>
        <source>It holds for this lot&apos;s next samples, until you change it</source>
        <translation>适用于本批次之后的样品，直到更改为止</translation>
    </message>
</context>
<context>
    <name>LaboratoryPane</name>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Last {count} results</source>
        <translation>最近 {count} 个结果</translation>
    </message>
    <message>
        <source>Type results…</source>
        <translation>输入结果…</translation>
    </message>
    <message>
        <source>Import a sheet…</source>
        <translation>导入表格…</translation>
    </message>
    <message>
        <source>Correct the bias…</source>
        <translation>校正偏差…</translation>
    </message>
    <message>
        <source>Correct the slope…</source>
        <translation>校正斜率…</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>化验</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>No laboratory results yet.</source>
        <translation>还没有化验结果。</translation>
    </message>
    <message>
        <source>No approved model predicts numbers.</source>
        <translation>没有已批准的模型能预测数值。</translation>
    </message>
    <message>
        <source>Enter the results of at least three graded samples.</source>
        <translation>请输入至少三个已分级样品的结果。</translation>
    </message>
    <message>
        <source>The model agrees with the laboratory.</source>
        <translation>模型与化验结果一致。</translation>
    </message>
    <message>
        <source>{name} {figure} (limit {limit})</source>
        <translation>{name} {figure}（限值 {limit}）</translation>
    </message>
    <message>
        <source>Samples: {count}</source>
        <translation>样品数：{count}</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>偏差</translation>
    </message>
    <message>
        <source>Slope</source>
        <translation>斜率</translation>
    </message>
    <message>
        <source>The model is off. Check the instrument and the laboratory before you correct it.</source>
        <translation>模型有偏离。校正前请先检查仪器和化验结果。</translation>
    </message>
    <message>
        <source>The differences scatter too widely. Train again with new samples.</source>
        <translation>差值过于分散。请用新样品重新训练。</translation>
    </message>
    <message>
        <source>There is no bias, but check the samples with a remark.</source>
        <translation>没有偏差，但请检查带备注的样品。</translation>
    </message>
    <message>
        <source>Far from the rest: left out</source>
        <translation>远离其余结果：已排除</translation>
    </message>
    <message>
        <source>Beyond the action limit</source>
        <translation>超出行动限</translation>
    </message>
    <message>
        <source>Two of three beyond warning</source>
        <translation>三点中两点超出警戒限</translation>
    </message>
    <message>
        <source>Nine in a row on one side</source>
        <translation>连续九点在同一侧</translation>
    </message>
    <message>
        <source>Any lot</source>
        <translation>任意批次</translation>
    </message>
    <message>
        <source>An empty field changes nothing, and a dash withdraws a result.</source>
        <translation>留空则不更改，输入短横线则撤回该结果。</translation>
    </message>
    <message>
        <source>Bale or sample</source>
        <translation>包号或样品</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Samples with results: {count}.</source>
        <translation>有结果的样品：{count} 个。</translation>
    </message>
    <message>
        <source>Left out: {count}.</source>
        <translation>未导入：{count} 个。</translation>
    </message>
    <message>
        <source>Correct {name} by these results? A new version of the model grades from now on. Earlier verdicts stay as they are.</source>
        <translation>按这些结果校正{name}吗？此后将使用模型的新版本分级，之前的判定保持不变。</translation>
    </message>
    <message>
        <source>Make the new version</source>
        <translation>生成新版本</translation>
    </message>
    <message>
        <source>“{name}” is now in use.</source>
        <translation>现已启用“{name}”。</translation>
    </message>
</context>
<context>
    <name>LeafGrid</name>
    <message>
        <source>Click a measured spot to retake it</source>
        <translation>点击已测的测点即可重测</translation>
    </message>
</context>
<context>
    <name>LimitRow</name>
    <message>
        <source>Share of grades</source>
        <translation>等级占比</translation>
    </message>
    <message>
        <source>A factor&apos;s value</source>
        <translation>指标数值</translation>
    </message>
    <message>
        <source>A factor&apos;s class</source>
        <translation>指标类别</translation>
    </message>
    <message>
        <source>Colour difference</source>
        <translation>色差</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>申报类别</translation>
    </message>
    <message>
        <source>Number of samples</source>
        <translation>样品数</translation>
    </message>
    <message>
        <source>Kind of limit</source>
        <translation>限值类型</translation>
    </message>
    <message>
        <source>Factor, such as moisture</source>
        <translation>指标，如 moisture</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>下限</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>Every sample</source>
        <translation>每个样品</translation>
    </message>
    <message>
        <source>Otherwise the lot&apos;s mean is held to the limit.</source>
        <translation>否则按批次平均值判定。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Say what it is on, and give a range that can be met.</source>
        <translation>请填写限值的对象，并给出可以达到的范围。</translation>
    </message>
    <message>
        <source>Classes, with ; between them</source>
        <translation>类别，用 ; 分隔</translation>
    </message>
    <message>
        <source>The standard&apos;s L*; a*; b*</source>
        <translation>标样的 L*; a*; b*</translation>
    </message>
</context>
<context>
    <name>LiveOverlay</name>
    <message>
        <source>{0} grains</source>
        <translation>{0} 粒</translation>
    </message>
    <message>
        <source>{0} injury</source>
        <translation>损伤 {0}</translation>
    </message>
    <message>
        <source>{0} broken</source>
        <translation>碎粒 {0}</translation>
    </message>
</context>
<context>
    <name>LogPane</name>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Act</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>By</source>
        <translation>操作人</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Nothing has been closed, corrected or approved yet.</source>
        <translation>尚无关闭、更正或批准的记录。</translation>
    </message>
    <message>
        <source>Show older</source>
        <translation>显示更早的</translation>
    </message>
</context>
<context>
    <name>LotExportButton</name>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Print the certificate…</source>
        <translation>打印证书…</translation>
    </message>
    <message>
        <source>Certificate as PDF…</source>
        <translation>证书存为 PDF…</translation>
    </message>
    <message>
        <source>Print the bale tickets…</source>
        <translation>打印包标签…</translation>
    </message>
    <message>
        <source>Bale tickets as PDF…</source>
        <translation>包标签存为 PDF…</translation>
    </message>
    <message>
        <source>PDF report…</source>
        <translation>PDF 报告…</translation>
    </message>
    <message>
        <source>CSV table…</source>
        <translation>CSV 表格…</translation>
    </message>
    <message>
        <source>XLSX workbook…</source>
        <translation>XLSX 工作簿…</translation>
    </message>
    <message>
        <source>JSON file…</source>
        <translation>JSON 文件…</translation>
    </message>
    <message>
        <source>Lot {lot}</source>
        <translation>批次 {lot}</translation>
    </message>
    <message>
        <source>Certificate {lot}</source>
        <translation>证书 {lot}</translation>
    </message>
    <message>
        <source>Tickets {lot}</source>
        <translation>标签 {lot}</translation>
    </message>
    <message>
        <source>Save the lot</source>
        <translation>保存批次</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>已保存 {file}</translation>
    </message>
</context>
<context>
    <name>LotPane</name>
    <message>
        <source>No.</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Graded samples appear here.</source>
        <translation>已分级的样品将显示在这里。</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>综合等级</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>重开批次</translation>
    </message>
    <message>
        <source>Close lot</source>
        <translation>结束批次</translation>
    </message>
    <message>
        <source>Enter the supplier</source>
        <translation>输入供货人</translation>
    </message>
    <message>
        <source>No lot is open.</source>
        <translation>没有进行中的批次。</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混级</translation>
    </message>
    <message>
        <source>Tie: {grades}</source>
        <translation>并列：{grades}</translation>
    </message>
    <message>
        <source>Provisional grade</source>
        <translation>暂定等级</translation>
    </message>
    <message>
        <source>The lot so far</source>
        <translation>本批目前情况</translation>
    </message>
    <message>
        <source>{name}, mean: {figure} {unit}</source>
        <translation>{name}平均值：{figure} {unit}</translation>
    </message>
    <message>
        <source>Belt frames: {count}</source>
        <translation>传送带帧数：{count}</translation>
    </message>
    <message>
        <source>Graded: {count}</source>
        <translation>已定级：{count}</translation>
    </message>
    <message>
        <source>To settle: {count}</source>
        <translation>待判定：{count}</translation>
    </message>
    <message>
        <source>Refused: {count}</source>
        <translation>无效：{count}</translation>
    </message>
    <message>
        <source>Rejected: {count}</source>
        <translation>拒收：{count}</translation>
    </message>
    <message>
        <source>Not weighed: {count}</source>
        <translation>未称重：{count}</translation>
    </message>
</context>
<context>
    <name>LotReport</name>
    <message>
        <source>Lot report: {lot}</source>
        <translation>批次报告：{lot}</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Printed {time}</source>
        <translation>打印于 {time}</translation>
    </message>
    <message>
        <source>Page {page} of {pages}</source>
        <translation>第 {page} 页，共 {pages} 页</translation>
    </message>
    <message>
        <source>Grade distribution</source>
        <translation>等级分布</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>综合等级</translation>
    </message>
    <message>
        <source>Overall grade (provisional)</source>
        <translation>综合等级（暂定）</translation>
    </message>
    <message>
        <source>No overall grade</source>
        <translation>无综合等级</translation>
    </message>
    <message>
        <source>{total} (with a grade: {graded}; waiting: {waiting}; refused: {refused})</source>
        <translation>{total}（已定级：{graded}；待判定：{waiting}；无效：{refused}）</translation>
    </message>
    <message>
        <source>still open</source>
        <translation>尚未结束</translation>
    </message>
    <message>
        <source>The lot</source>
        <translation>批次概况</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Opened, closed</source>
        <translation>起止时间</translation>
    </message>
    <message>
        <source>Operators (samples)</source>
        <translation>操作员（样品数）</translation>
    </message>
    <message>
        <source>Model (samples)</source>
        <translation>模型（样品数）</translation>
    </message>
    <message>
        <source>By the model</source>
        <translation>模型定级</translation>
    </message>
    <message>
        <source>By a person</source>
        <translation>人工定级</translation>
    </message>
    <message>
        <source>Waiting (best guess)</source>
        <translation>待判定（模型首选）</translation>
    </message>
    <message>
        <source>Course through the lot</source>
        <translation>批次内的等级走势</translation>
    </message>
    <message>
        <source>Sample number</source>
        <translation>样品序号</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Within tolerance</source>
        <translation>容差以内</translation>
    </message>
    <message>
        <source>Out of tolerance</source>
        <translation>超出容差</translation>
    </message>
    <message>
        <source>Check tile: {instrument}</source>
        <translation>核查色板：{instrument}</translation>
    </message>
    <message>
        <source>Calibrations</source>
        <translation>校准记录</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>仪器</translation>
    </message>
    <message>
        <source>Calibrated</source>
        <translation>校准时间</translation>
    </message>
    <message>
        <source>Overrides and settled samples</source>
        <translation>改判及人工判定的样品</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>The model said</source>
        <translation>模型结果</translation>
    </message>
    <message>
        <source>Decided grade</source>
        <translation>判定等级</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>拒收</translation>
    </message>
    <message>
        <source>Belt runs</source>
        <translation>传送带运行</translation>
    </message>
    <message>
        <source>Frames by grade</source>
        <translation>各等级帧数</translation>
    </message>
    <message>
        <source>All frames</source>
        <translation>总帧数</translation>
    </message>
    <message>
        <source>Corrections and closings</source>
        <translation>更正与关闭</translation>
    </message>
    <message>
        <source>Act</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>概率</translation>
    </message>
</context>
<context>
    <name>LotSections</name>
    <message>
        <source>Rule: the median of the samples&apos; grades, in the order of the scale. Where it falls between two grades, the later one counts.</source>
        <translation>规则：按等级顺序取各样品等级的中位数。若介于两个等级之间，取靠后的等级。</translation>
    </message>
    <message>
        <source>Rule: the commonest of the samples&apos; grades. Where several are equally common, the lot has no overall grade.</source>
        <translation>规则：取样品中出现最多的等级。若有几个等级并列最多，该批次没有综合等级。</translation>
    </message>
    <message>
        <source>Rule: the best grade that enough of the lot reaches, by the scheme&apos;s uniformity. A lot that is too mixed has no overall grade.</source>
        <translation>规则：按方案的均匀度要求，取批次中足够比例的样品所达到的最高等级。过于混杂的批次没有总体等级。</translation>
    </message>
    <message>
        <source>Scheme: {schemes}. A suggested grade is not an official inspection.</source>
        <translation>方案：{schemes}。建议等级不属于官方检验。</translation>
    </message>
    <message>
        <source>Each sample counts by its weight.</source>
        <translation>每个样品按重量计。</translation>
    </message>
    <message>
        <source>A tie between: {grades}.</source>
        <translation>并列等级：{grades}。</translation>
    </message>
    <message>
        <source>Not on the scale, and left out of the median: {grades}.</source>
        <translation>不在等级序列中，未计入中位数：{grades}。</translation>
    </message>
    <message>
        <source>Not counted, since they wait for a person: {count} of the samples.</source>
        <translation>有 {count} 个样品等待人工判定，未计入。</translation>
    </message>
    <message>
        <source>Without a weight: {count} of the samples.</source>
        <translation>没有重量的样品：{count} 个。</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>申报类别</translation>
    </message>
    <message>
        <source>Bench</source>
        <translation>工作台</translation>
    </message>
    <message>
        <source>Rejected samples</source>
        <translation>拒收样品</translation>
    </message>
    <message>
        <source>Void samples</source>
        <translation>作废样品</translation>
    </message>
    <message>
        <source>Void because</source>
        <translation>作废原因</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Price per kg</source>
        <translation>每千克单价</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Grades</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>{result} (decides)</source>
        <translation>{result}（决定项）</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>规格</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>限值</translation>
    </message>
    <message>
        <source>Allowed</source>
        <translation>允许范围</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>LotsPane</name>
    <message>
        <source>Find a lot or a supplier</source>
        <translation>查找批次或供货人</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>较新</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>较早</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>详情…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Close the lot…</source>
        <translation>关闭批次…</translation>
    </message>
    <message>
        <source>Reopen…</source>
        <translation>重开…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>作废…</translation>
    </message>
    <message>
        <source>Opened</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>No lots match. Start one in Grade, or merge a bench&apos;s.</source>
        <translation>没有符合的批次。请在“分级”中新建，或合并其他工作台的批次。</translation>
    </message>
    <message>
        <source>Select a lot to see what it comes to.</source>
        <translation>选择一个批次以查看其结果。</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>Deciding limit</source>
        <translation>决定性限值</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Certificate</source>
        <translation>证书</translation>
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
    <name>MeasureBar</name>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Save again</source>
        <translation>重新保存</translation>
    </message>
    <message>
        <source>Save before you go on.</source>
        <translation>请先保存再继续。</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Measuring waits for a model that fits.</source>
        <translation>选用适配的模型后才能测量。</translation>
    </message>
    <message>
        <source>Type your name, and press Enter.</source>
        <translation>请输入姓名，然后按回车键。</translation>
    </message>
    <message>
        <source>Enter takes this lot. Esc goes back.</source>
        <translation>按回车键选用该批次，按 Esc 返回。</translation>
    </message>
    <message>
        <source>Take this lot</source>
        <translation>选用该批次</translation>
    </message>
    <message>
        <source>Is {number} the weight of bale {bale}? Ctrl+K: yes. Esc: no.</source>
        <translation>{number} 是包 {bale} 的重量吗？是：Ctrl+K。否：Esc。</translation>
    </message>
    <message>
        <source>Scan again, or press Esc to go on.</source>
        <translation>请重新扫码，或按 Esc 继续。</translation>
    </message>
    <message>
        <source>This lot is closed. Scan the next one, or reopen it.</source>
        <translation>该批次已结束。请扫描下一批次，或重开该批次。</translation>
    </message>
    <message>
        <source>Scan a lot, or type it and press Enter.</source>
        <translation>请扫描批号，或输入批号后按回车键。</translation>
    </message>
    <message>
        <source>Measured, but not saved yet: {count}.</source>
        <translation>已测量但尚未保存：{count} 个。</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>放弃…</translation>
    </message>
    <message>
        <source>This model cannot be used here.</source>
        <translation>该模型不能在此使用。</translation>
    </message>
    <message>
        <source>If {number} is another bale, press Ctrl+B and scan it again.</source>
        <translation>如果 {number} 是另一包，请按 Ctrl+B 后重新扫码。</translation>
    </message>
    <message>
        <source>This weight may be another bale&apos;s.</source>
        <translation>此重量可能属于另一包。</translation>
    </message>
    <message>
        <source>It is the weight (Ctrl+K)</source>
        <translation>是重量 (Ctrl+K)</translation>
    </message>
    <message>
        <source>Measuring again: the next sample replaces the earlier one.</source>
        <translation>重新测量：下一个样品将取代先前的样品。</translation>
    </message>
    <message>
        <source>Cancel (Esc)</source>
        <translation>取消 (Esc)</translation>
    </message>
    <message>
        <source>Samples waiting to be graded: {count}</source>
        <translation>等待分级的样品：{count} 个</translation>
    </message>
    <message>
        <source>Show (F12)</source>
        <translation>查看 (F12)</translation>
    </message>
    <message>
        <source>Scans of {sample} so far: {count}. Scan it again.</source>
        <translation>{sample} 已扫描 {count} 次。请再扫描一次。</translation>
    </message>
    <message>
        <source>Scans that need your decision: {count}</source>
        <translation>需要您决定的扫描：{count}</translation>
    </message>
    <message>
        <source>What was measured will be lost.</source>
        <translation>已测得的数据将会丢失。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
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
        <source>Export a dataset</source>
        <translation>导出数据集</translation>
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
        <source>&amp;Records</source>
        <translation>记录(&amp;R)</translation>
    </message>
    <message>
        <source>Lots…</source>
        <translation>批次…</translation>
    </message>
    <message>
        <source>The day&apos;s totals…</source>
        <translation>当日汇总…</translation>
    </message>
    <message>
        <source>Laboratory results…</source>
        <translation>化验结果…</translation>
    </message>
    <message>
        <source>Log…</source>
        <translation>日志…</translation>
    </message>
    <message>
        <source>Specification and prices…</source>
        <translation>规格与价格…</translation>
    </message>
    <message>
        <source>People and PINs…</source>
        <translation>人员与 PIN 码…</translation>
    </message>
    <message>
        <source>Merge a bench&apos;s project…</source>
        <translation>合并工作台的项目…</translation>
    </message>
    <message>
        <source>Merge benches&apos; backups…</source>
        <translation>合并工作台的备份…</translation>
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
        <source>Grader&apos;s guide</source>
        <translation>分级员指南</translation>
    </message>
    <message>
        <source>Self-test…</source>
        <translation>自检…</translation>
    </message>
    <message>
        <source>Connection check…</source>
        <translation>连接检查…</translation>
    </message>
    <message>
        <source>Save a support archive…</source>
        <translation>保存技术支持包…</translation>
    </message>
    <message>
        <source>Save a support archive</source>
        <translation>保存技术支持包</translation>
    </message>
    <message>
        <source>The logs and version numbers are saved. The archive holds no readings, though a log may name your files.</source>
        <translation>日志和版本号已保存。支持包不含测量数据，但日志中可能出现您的文件名。</translation>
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
    <name>MethodForm</name>
    <message>
        <source>Specular</source>
        <translation>镜面反射</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>排除 (SCE)</translation>
    </message>
    <message>
        <source>Included</source>
        <translation>包含 (SCI)</translation>
    </message>
    <message>
        <source>Readings per sample</source>
        <translation>每个样品的测量次数</translation>
    </message>
    <message>
        <source>Readings per sample: 12 for a leaf, 1 for a chip</source>
        <translation>每个样品的测量次数：烟叶 12 次，色卡 1 次</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>读数</translation>
    </message>
</context>
<context>
    <name>NewTermsBox</name>
    <message>
        <source>Apply today&apos;s specification and prices, which have changed</source>
        <translation>采用今天的规格与价格（已有变动）</translation>
    </message>
</context>
<context>
    <name>PendingDialog</name>
    <message>
        <source>Scans without a verdict</source>
        <translation>尚无判定的扫描</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>等待原因</translation>
    </message>
    <message>
        <source>Leave ungraded (Del)</source>
        <translation>不予分级 (Del)</translation>
    </message>
    <message>
        <source>Shift+↓ or Ctrl+A chooses several. For another lot, scan that lot first.</source>
        <translation>按 Shift+↓ 或 Ctrl+A 可多选。若要归入其他批次，请先扫描该批次。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Grade in {lot} (Enter)</source>
        <translation>归入 {lot} 分级 (Enter)</translation>
    </message>
    <message>
        <source>Scan an open lot first.</source>
        <translation>请先扫描一个未关闭的批次。</translation>
    </message>
    <message>
        <source>A file that cannot be read cannot be graded.</source>
        <translation>无法读取的文件不能分级。</translation>
    </message>
    <message>
        <source>Scans that will not be graded: {count}.</source>
        <translation>将不予分级的扫描：{count}。</translation>
    </message>
    <message>
        <source>Leave ungraded</source>
        <translation>不予分级</translation>
    </message>
    <message>
        <source>Waits for the answer about bale {bale}</source>
        <translation>等待关于包 {bale} 的答复</translation>
    </message>
    <message>
        <source>Waits for the bench to be ready</source>
        <translation>等待工作台就绪</translation>
    </message>
    <message>
        <source>Written while no lot was open</source>
        <translation>写入时没有打开的批次</translation>
    </message>
    <message>
        <source>It may have been written for an earlier lot</source>
        <translation>可能属于先前的批次</translation>
    </message>
    <message>
        <source>Its lot was closed first</source>
        <translation>其批次已先行关闭</translation>
    </message>
    <message>
        <source>Its lot&apos;s model cannot grade it</source>
        <translation>其批次的模型无法对其分级</translation>
    </message>
    <message>
        <source>Written while another project was in use</source>
        <translation>写入时正在使用另一个项目</translation>
    </message>
    <message>
        <source>Written while Collect was taking scans</source>
        <translation>写入时采集界面正在接收扫描</translation>
    </message>
    <message>
        <source>The same scan as {detail}</source>
        <translation>与 {detail} 是同一次扫描</translation>
    </message>
    <message>
        <source>The same sample as {detail}? Then set “Scans of each sample”</source>
        <translation>与 {detail} 是同一样品？请设置“每个样品的扫描次数”</translation>
    </message>
    <message>
        <source>Written over an earlier file</source>
        <translation>覆盖了先前的文件</translation>
    </message>
    <message>
        <source>More scans are expected; it has {count}</source>
        <translation>还需要更多扫描；现有 {count} 次</translation>
    </message>
    <message>
        <source>Cannot be read: {detail}</source>
        <translation>无法读取：{detail}</translation>
    </message>
</context>
<context>
    <name>PeopleDialog</name>
    <message>
        <source>People and PINs</source>
        <translation>人员与 PIN 码</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN 码</translation>
    </message>
    <message>
        <source>Type a name to add a person.</source>
        <translation>输入姓名以添加人员。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Remove the PIN</source>
        <translation>移除 PIN 码</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>New PIN</source>
        <translation>新 PIN 码</translation>
    </message>
    <message>
        <source>PIN again</source>
        <translation>再次输入</translation>
    </message>
    <message>
        <source>An analyst&apos;s PIN approves or changes a model. A supervisor&apos;s also voids, reopens, and changes terms, people and station settings. A PIN does not stop somebody who can edit the project&apos;s files, and a forgotten one can be reset only by another supervisor.</source>
        <translation>分析员的 PIN 码可批准或更换模型。主管的 PIN 码还可作废、重开，以及修改收购条件、人员和工位设置。PIN 码挡不住能直接修改项目文件的人；忘记的 PIN 码只能由另一位主管重设。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>PINs are asked for.</source>
        <translation>PIN 码已启用。</translation>
    </message>
    <message>
        <source>No PINs are asked for until a supervisor has one.</source>
        <translation>在主管设置 PIN 码之前，不会要求输入 PIN 码。</translation>
    </message>
    <message>
        <source>The two PINs differ. Type them again.</source>
        <translation>两次输入的 PIN 码不同。请重新输入。</translation>
    </message>
</context>
<context>
    <name>PlainPanel</name>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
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
    <name>Preview</name>
    <message>
        <source>Camera picture</source>
        <translation>相机画面</translation>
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
        <source>These would import under other names or labels: {names}</source>
        <translation>这些样品再导入时名称或标签会不同：{names}</translation>
    </message>
    <message>
        <source>The dataset is exported.</source>
        <translation>数据集已导出。</translation>
    </message>
    <message>
        <source>Export a dataset</source>
        <translation>导出数据集</translation>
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
    <name>QuantityChoice</name>
    <message>
        <source>Choose the unit</source>
        <translation>选择单位</translation>
    </message>
    <message>
        <source>Wavenumber (cm⁻¹)</source>
        <translation>波数 (cm⁻¹)</translation>
    </message>
    <message>
        <source>Wavelength (nm)</source>
        <translation>波长 (nm)</translation>
    </message>
    <message>
        <source>Choose the kind</source>
        <translation>选择类型</translation>
    </message>
    <message>
        <source>Absorbance</source>
        <translation>吸光度</translation>
    </message>
    <message>
        <source>Reflectance (0 to 1)</source>
        <translation>反射率（0 至 1）</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>反射率 (%)</translation>
    </message>
    <message>
        <source>Transmittance (0 to 1)</source>
        <translation>透射率（0 至 1）</translation>
    </message>
    <message>
        <source>Transmittance (%)</source>
        <translation>透射率 (%)</translation>
    </message>
</context>
<context>
    <name>QuantityWords</name>
    <message>
        <source>Wavelength (nm)</source>
        <translation>波长 (nm)</translation>
    </message>
    <message>
        <source>Wavenumber (cm⁻¹)</source>
        <translation>波数 (cm⁻¹)</translation>
    </message>
    <message>
        <source>Axis (unit not stated)</source>
        <translation>横轴（未注明单位）</translation>
    </message>
    <message>
        <source>Absorbance</source>
        <translation>吸光度</translation>
    </message>
    <message>
        <source>Reflectance</source>
        <translation>反射率</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>反射率 (%)</translation>
    </message>
    <message>
        <source>Transmittance</source>
        <translation>透射率</translation>
    </message>
    <message>
        <source>Transmittance (%)</source>
        <translation>透射率 (%)</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Pretreated value</source>
        <translation>预处理后的值</translation>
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
    <name>RecordActions</name>
    <message>
        <source>Choose a bench&apos;s project</source>
        <translation>选择工作台的项目</translation>
    </message>
    <message>
        <source>Choose the benches&apos; backups</source>
        <translation>选择工作台的备份</translation>
    </message>
    <message>
        <source>Merging lots</source>
        <translation>正在合并批次</translation>
    </message>
    <message>
        <source>New lots: {added}. Updated: {updated}. Here already: {unchanged}.</source>
        <translation>新批次：{added}。已更新：{updated}。已存在：{unchanged}。</translation>
    </message>
</context>
<context>
    <name>RecordWords</name>
    <message>
        <source>Change the sample&apos;s details</source>
        <translation>修改样品信息</translation>
    </message>
    <message>
        <source>Void the sample</source>
        <translation>作废样品</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>请重新测量</translation>
    </message>
    <message>
        <source>Move to another lot</source>
        <translation>移至其他批次</translation>
    </message>
    <message>
        <source>Take from another lot</source>
        <translation>从其他批次移入</translation>
    </message>
    <message>
        <source>Enter laboratory results</source>
        <translation>录入化验结果</translation>
    </message>
    <message>
        <source>Change the lot&apos;s details</source>
        <translation>修改批次信息</translation>
    </message>
    <message>
        <source>Rename the lot</source>
        <translation>重命名批次</translation>
    </message>
    <message>
        <source>Close the lot</source>
        <translation>关闭批次</translation>
    </message>
    <message>
        <source>Reopen the lot</source>
        <translation>重开批次</translation>
    </message>
    <message>
        <source>Void the lot</source>
        <translation>作废批次</translation>
    </message>
    <message>
        <source>Merge lots</source>
        <translation>合并批次</translation>
    </message>
    <message>
        <source>Approve the model</source>
        <translation>批准模型</translation>
    </message>
    <message>
        <source>Retire the model</source>
        <translation>停用模型</translation>
    </message>
    <message>
        <source>Delete the model</source>
        <translation>删除模型</translation>
    </message>
    <message>
        <source>Approve the scheme</source>
        <translation>批准方案</translation>
    </message>
    <message>
        <source>Retire the scheme</source>
        <translation>停用方案</translation>
    </message>
    <message>
        <source>Change the terms</source>
        <translation>修改收购条件</translation>
    </message>
    <message>
        <source>Change people and PINs</source>
        <translation>修改人员与 PIN 码</translation>
    </message>
    <message>
        <source>Change station settings</source>
        <translation>修改工位设置</translation>
    </message>
    <message>
        <source>Wrong PIN</source>
        <translation>PIN 码错误</translation>
    </message>
    <message>
        <source>{operator} (PIN: {name})</source>
        <translation>{operator}（PIN 码：{name}）</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>分级员</translation>
    </message>
    <message>
        <source>Analyst</source>
        <translation>分析员</translation>
    </message>
    <message>
        <source>Supervisor</source>
        <translation>主管</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未关闭</translation>
    </message>
    <message>
        <source>Closed</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Void</source>
        <translation>已作废</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>合格</translation>
    </message>
    <message>
        <source>Fail</source>
        <translation>不合格</translation>
    </message>
    <message>
        <source>Not yet</source>
        <translation>待定</translation>
    </message>
    <message>
        <source>Amount if accepted</source>
        <translation>金额（如接收）</translation>
    </message>
    <message>
        <source>Provisional amount</source>
        <translation>暂定金额</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>拒收</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混级</translation>
    </message>
    <message>
        <source>{grade} (tie)</source>
        <translation>{grade}（并列）</translation>
    </message>
    <message>
        <source>{grade} (provisional)</source>
        <translation>{grade}（暂定）</translation>
    </message>
    <message>
        <source>Waiting for grades or weights</source>
        <translation>等待定级或称重</translation>
    </message>
    <message>
        <source>Number of samples</source>
        <translation>样品数</translation>
    </message>
    <message>
        <source>Share of {grades}</source>
        <translation>{grades} 的占比</translation>
    </message>
    <message>
        <source>Share of the declared class</source>
        <translation>申报类别的占比</translation>
    </message>
    <message>
        <source>ΔE00 from Lab {standard}</source>
        <translation>与 Lab {standard} 的 ΔE00</translation>
    </message>
    <message>
        <source>{name}, every sample</source>
        <translation>{name}，每个样品</translation>
    </message>
    <message>
        <source>{name}, mean</source>
        <translation>{name}，平均值</translation>
    </message>
    <message>
        <source>{least} to {most}</source>
        <translation>{least} 至 {most}</translation>
    </message>
    <message>
        <source>at least {least}</source>
        <translation>不低于 {least}</translation>
    </message>
    <message>
        <source>at most {most}</source>
        <translation>不高于 {most}</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>包号</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>申报类别</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN 码</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>RecordsDialog</name>
    <message>
        <source>Records</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>详情…</translation>
    </message>
    <message>
        <source>Move…</source>
        <translation>移动…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>作废…</translation>
    </message>
    <message>
        <source>Ticket…</source>
        <translation>包签…</translation>
    </message>
    <message>
        <source>Export these samples</source>
        <translation>导出这些样品</translation>
    </message>
    <message>
        <source>Samples {day}</source>
        <translation>样品 {day}</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>较新</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>较早</translation>
    </message>
    <message>
        <source>For the chosen lot, or the selected sample&apos;s</source>
        <translation>针对所选批次，或所选样品的批次</translation>
    </message>
    <message>
        <source>Export settled samples…</source>
        <translation>导出已判定样品…</translation>
    </message>
    <message>
        <source>One file for the analyst, of the samples found</source>
        <translation>将找到的样品导出为一个文件，交给分析员</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>人工判定</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>No verdicts match. Widen the search, or grade a sample.</source>
        <translation>没有符合条件的结果。请放宽条件，或先对样品分级。</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Lots</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>一致率</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>化验</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>{first} to {last} of {total}</source>
        <translation>第 {first} 至 {last} 条，共 {total} 条</translation>
    </message>
    <message>
        <source>Export settled samples</source>
        <translation>导出已判定样品</translation>
    </message>
    <message>
        <source>Settled samples {day}</source>
        <translation>已判定样品 {day}</translation>
    </message>
    <message>
        <source>Settled samples exported: {count}.</source>
        <translation>已导出 {count} 个已判定样品。</translation>
    </message>
    <message>
        <source>Left out: {count}.</source>
        <translation>未导出：{count} 个。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong. See the main window.</source>
        <translation>发生意外错误，请查看主窗口。</translation>
    </message>
</context>
<context>
    <name>ReflectancePlot</name>
    <message>
        <source>Reflectance</source>
        <translation>反射率</translation>
    </message>
    <message>
        <source>Wavelength (nm)</source>
        <translation>波长 (nm)</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>反射率 (%)</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
</context>
<context>
    <name>SampleNames</name>
    <message>
        <source>Sample {name}</source>
        <translation>样品 {name}</translation>
    </message>
</context>
<context>
    <name>Scanner</name>
    <message>
        <source>“{text}” was not taken: a question was open. Scan it again afterwards.</source>
        <translation>未接收“{text}”：当时有对话框打开。请稍后重新扫码。</translation>
    </message>
</context>
<context>
    <name>SchemeWords</name>
    <message>
        <source>Not known: {factors}.</source>
        <translation>未知：{factors}。</translation>
    </message>
    <message>
        <source>at most {0}</source>
        <translation>不超过 {0}</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it is {has}, with no known error.</source>
        <translation>{factor}：{grade} 要求 {needs}；实际为 {has}，误差未知。</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it may be {has}.</source>
        <translation>{factor}：{grade} 要求 {needs}；可能为 {has}。</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it is {has}.</source>
        <translation>{factor}：{grade} 要求 {needs}；实际为 {has}。</translation>
    </message>
    <message>
        <source>{name}, entered</source>
        <translation>{name}（录入值）</translation>
    </message>
    <message>
        <source>Moisture</source>
        <translation>水分</translation>
    </message>
    <message>
        <source>Nicotine</source>
        <translation>烟碱</translation>
    </message>
    <message>
        <source>Sugar</source>
        <translation>糖</translation>
    </message>
    <message>
        <source>Protein</source>
        <translation>蛋白质</translation>
    </message>
    <message>
        <source>Spread of the spots</source>
        <translation>各测点离散度</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Width to length</source>
        <translation>宽长比</translation>
    </message>
    <message>
        <source>Length to width</source>
        <translation>长宽比</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>面积</translation>
    </message>
    <message>
        <source>Tip angle</source>
        <translation>叶尖角度</translation>
    </message>
    <message>
        <source>Share of holes</source>
        <translation>孔洞比例</translation>
    </message>
    <message>
        <source>Holes</source>
        <translation>孔洞</translation>
    </message>
    <message>
        <source>Tears</source>
        <translation>裂口</translation>
    </message>
    <message>
        <source>Injury</source>
        <translation>损伤</translation>
    </message>
    <message>
        <source>Waste</source>
        <translation>残伤</translation>
    </message>
    <message>
        <source>Colour intensity</source>
        <translation>色度</translation>
    </message>
    <message>
        <source>Hue</source>
        <translation>色调</translation>
    </message>
    <message>
        <source>Evenness</source>
        <translation>颜色均匀度</translation>
    </message>
    <message>
        <source>Green surface</source>
        <translation>青色面积</translation>
    </message>
    <message>
        <source>Lemon surface</source>
        <translation>柠檬黄面积</translation>
    </message>
    <message>
        <source>Orange surface</source>
        <translation>橘黄面积</translation>
    </message>
    <message>
        <source>Brown surface</source>
        <translation>棕色面积</translation>
    </message>
    <message>
        <source>Broken grains</source>
        <translation>碎粒</translation>
    </message>
    <message>
        <source>Grains</source>
        <translation>粒数</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Oil</source>
        <translation>油分</translation>
    </message>
    <message>
        <source>Body</source>
        <translation>身份</translation>
    </message>
    <message>
        <source>Ripeness</source>
        <translation>成熟度</translation>
    </message>
    <message>
        <source>lean</source>
        <translation>少</translation>
    </message>
    <message>
        <source>oily</source>
        <translation>有</translation>
    </message>
    <message>
        <source>rich</source>
        <translation>多</translation>
    </message>
    <message>
        <source>heavy</source>
        <translation>厚</translation>
    </message>
    <message>
        <source>fleshy</source>
        <translation>稍厚</translation>
    </message>
    <message>
        <source>medium</source>
        <translation>中等</translation>
    </message>
    <message>
        <source>thin</source>
        <translation>薄</translation>
    </message>
    <message>
        <source>unripe</source>
        <translation>欠熟</translation>
    </message>
    <message>
        <source>premature</source>
        <translation>假熟</translation>
    </message>
    <message>
        <source>ripe</source>
        <translation>成熟</translation>
    </message>
</context>
<context>
    <name>SettleDialog</name>
    <message>
        <source>Grade by hand</source>
        <translation>人工定级</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>The model does not know such a sample, and suggests nothing.</source>
        <translation>模型不认识这样的样品，不作建议。</translation>
    </message>
    <message>
        <source>The model said: {grade} ({status}). That stays on record.</source>
        <translation>模型结果：{grade}（{status}）。该结果将保留在记录中。</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>拒收</translation>
    </message>
    <message>
        <source>Choose a grade with ↑ ↓, or Reject.</source>
        <translation>请用 ↑ ↓ 选择等级或拒收。</translation>
    </message>
    <message>
        <source>Say why, and press Enter.</source>
        <translation>请说明原因，然后按 Enter。</translation>
    </message>
    <message>
        <source>↑ ↓ choose a grade, Enter saves, Esc cancels.</source>
        <translation>↑ ↓ 选择等级，回车键保存，Esc 取消。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>SetupBar</name>
    <message>
        <source>Type or pick your name</source>
        <translation>输入或选择姓名</translation>
    </message>
    <message>
        <source>Scan or type a lot</source>
        <translation>扫描或输入批号</translation>
    </message>
    <message>
        <source>Go back to the model before</source>
        <translation>退回上一个模型</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>姓名</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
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
    <name>SimulatorControls</name>
    <message>
        <source>Simulated sample</source>
        <translation>模拟样品</translation>
    </message>
    <message>
        <source>Any leaf</source>
        <translation>任意烟叶</translation>
    </message>
    <message>
        <source>Green leaf</source>
        <translation>青烟叶</translation>
    </message>
    <message>
        <source>Replay a file…</source>
        <translation>回放文件…</translation>
    </message>
    <message>
        <source>Measure remaining spots</source>
        <translation>测完其余测点</translation>
    </message>
    <message>
        <source>Replay measured spectra</source>
        <translation>回放实测光谱</translation>
    </message>
</context>
<context>
    <name>SortingCard</name>
    <message>
        <source>Grades to divert</source>
        <translation>要分流的等级</translation>
    </message>
    <message>
        <source>Borderline and unfamiliar too</source>
        <translation>临界和陌生样品也分流</translation>
    </message>
    <message>
        <source>Relay</source>
        <translation>继电器</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Delay (ms)</source>
        <translation>延时 (ms)</translation>
    </message>
    <message>
        <source>Pulse (ms)</source>
        <translation>脉宽 (ms)</translation>
    </message>
    <message>
        <source>None: count only</source>
        <translation>无：仅计数</translation>
    </message>
    <message>
        <source>Simulated relay</source>
        <translation>模拟继电器</translation>
    </message>
</context>
<context>
    <name>SourcePicker</name>
    <message>
        <source>Choose a camera</source>
        <translation>选择相机</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>Look for cameras</source>
        <translation>查找相机</translation>
    </message>
    <message>
        <source>Simulated camera</source>
        <translation>模拟相机</translation>
    </message>
    <message>
        <source>Video file…</source>
        <translation>视频文件…</translation>
    </message>
    <message>
        <source>Photo folder…</source>
        <translation>照片文件夹…</translation>
    </message>
    <message>
        <source>Choose a folder of photos</source>
        <translation>选择照片文件夹</translation>
    </message>
    <message>
        <source>Choose a video</source>
        <translation>选择视频</translation>
    </message>
    <message>
        <source>Videos</source>
        <translation>视频</translation>
    </message>
</context>
<context>
    <name>SpectraPlot</name>
    <message>
        <source>Series</source>
        <translation>系列</translation>
    </message>
</context>
<context>
    <name>SpectrophotometerPanel</name>
    <message>
        <source>Enter the moisture as a number from 0 to 100, or leave it empty.</source>
        <translation>含水率请输入 0 至 100 的数字，或留空。</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>仪器</translation>
    </message>
    <message>
        <source>Retake</source>
        <translation>重测</translation>
    </message>
    <message>
        <source>Go back one spot (Backspace)</source>
        <translation>退回一个测点（退格键）</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Moisture (%)</source>
        <translation>含水率 (%)</translation>
    </message>
    <message>
        <source>Calibrate again</source>
        <translation>重新校准</translation>
    </message>
    <message>
        <source>Check the tile</source>
        <translation>测量核查色板</translation>
    </message>
    <message>
        <source>Set the tile&apos;s reference</source>
        <translation>设定色板参考值</translation>
    </message>
    <message>
        <source>Wait after the last spot</source>
        <translation>测完最后一点后等待确认</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开连接</translation>
    </message>
    <message>
        <source>Spectrophotometer</source>
        <translation>分光测色仪</translation>
    </message>
    <message>
        <source>The tile is next.</source>
        <translation>下一步测量核查色板。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Last sample</source>
        <translation>上一个样品</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Sample shown</source>
        <translation>所示样品</translation>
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
        <source>Bench</source>
        <translation>工作台</translation>
    </message>
    <message>
        <source>Certificates and export</source>
        <translation>证书与导出</translation>
    </message>
    <message>
        <source>Station&apos;s name</source>
        <translation>收购站名称</translation>
    </message>
    <message>
        <source>Heads certificates and tickets.</source>
        <translation>印在证书和标签的抬头。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Logo</source>
        <translation>标志</translation>
    </message>
    <message>
        <source>A PNG or JPEG file that stays on this PC.</source>
        <translation>保存在本机上的 PNG 或 JPEG 文件。</translation>
    </message>
    <message>
        <source>Send closed lots to</source>
        <translation>已关闭批次发送到</translation>
    </message>
    <message>
        <source>A folder that a laboratory system reads. If it is away, lots follow later.</source>
        <translation>供实验室系统读取的文件夹。无法访问时，批次稍后补发。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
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
        <source>Illuminant</source>
        <translation>照明体</translation>
    </message>
    <message>
        <source>Models must be made for it. Each has its own check tile reference.</source>
        <translation>模型须按该照明体建立。每种照明体各有自己的核查色板参考值。</translation>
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
    <name>TableExportButton</name>
    <message>
        <source>CSV table…</source>
        <translation>CSV 表格…</translation>
    </message>
    <message>
        <source>XLSX workbook…</source>
        <translation>XLSX 工作簿…</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>已保存 {file}</translation>
    </message>
</context>
<context>
    <name>TagBar</name>
    <message>
        <source>Scan (Ctrl+B)</source>
        <translation>扫码 (Ctrl+B)</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>包号</translation>
    </message>
</context>
<context>
    <name>TermsDialog</name>
    <message>
        <source>Specification and prices</source>
        <translation>规格与价格</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>There are no products yet. Train or import a model first.</source>
        <translation>还没有产品。请先训练或导入模型。</translation>
    </message>
</context>
<context>
    <name>TermsEditor</name>
    <message>
        <source>Add a limit</source>
        <translation>添加限值</translation>
    </message>
    <message>
        <source>Shares, means and the overall grade go by weight</source>
        <translation>占比、平均值和综合等级按重量计算</translation>
    </message>
    <message>
        <source>Samples have a bale id and a weight, and lots a supplier</source>
        <translation>样品有包号和重量，批次有供货人</translation>
    </message>
    <message>
        <source>A price is 0 or more, with at most six decimals.</source>
        <translation>价格不得小于 0，最多六位小数。</translation>
    </message>
    <message>
        <source>{text} could be {whole} or {decimal}. Type one of those.</source>
        <translation>{text} 可能是 {whole} 或 {decimal}。请输入其中之一。</translation>
    </message>
    <message>
        <source>A lot passes when it meets every limit. Closed lots keep their result.</source>
        <translation>批次满足全部限值即为合格。已关闭的批次保留原结果。</translation>
    </message>
    <message>
        <source>Prices are for a kilogram. A lot with a grade that has no price gets no value.</source>
        <translation>价格按每千克计。批次中若有未定价的等级，则不计算金额。</translation>
    </message>
    <message>
        <source>What else is noted of each lot, such as village or contract. One name a line.</source>
        <translation>每个批次还要记录的内容，如村名或合同号。每行一项。</translation>
    </message>
    <message>
        <source>With prices, or shares by weight, they always do.</source>
        <translation>设有价格或按重量计算占比时，始终如此。</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>货币</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>规格</translation>
    </message>
    <message>
        <source>Price list</source>
        <translation>价目表</translation>
    </message>
    <message>
        <source>Bales and lots</source>
        <translation>包与批次</translation>
    </message>
</context>
<context>
    <name>Tickets</name>
    <message>
        <source>{shown} of {count} values. The lot&apos;s export has them all.</source>
        <translation>共 {count} 项数值，此处列出 {shown} 项。全部见批次导出文件。</translation>
    </message>
    <message>
        <source>Only a sample that is graded or rejected gets a ticket.</source>
        <translation>只有已定级或拒收的样品才有标签。</translation>
    </message>
    <message>
        <source>Bale tickets: {lot}</source>
        <translation>包标签：{lot}</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>分级员</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
</context>
<context>
    <name>TileChart</name>
    <message>
        <source>Check tile</source>
        <translation>核查色板</translation>
    </message>
    <message>
        <source>Time of check</source>
        <translation>核查时间</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>操作员</translation>
    </message>
</context>
<context>
    <name>TotalsPane</name>
    <message>
        <source>Day</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>供货人</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样品</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>产品</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Nothing was graded on this day.</source>
        <translation>当天没有分级记录。</translation>
    </message>
    <message>
        <source>Export the totals</source>
        <translation>导出汇总</translation>
    </message>
    <message>
        <source>Totals {day}</source>
        <translation>汇总 {day}</translation>
    </message>
    <message>
        <source>Samples: {count}</source>
        <translation>样品数：{count}</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>待定级</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>拒收</translation>
    </message>
    <message>
        <source>lot open</source>
        <translation>批次未关闭</translation>
    </message>
    <message>
        <source>failed the specification</source>
        <translation>不符合规格</translation>
    </message>
    <message>
        <source>not passed yet</source>
        <translation>尚未合格</translation>
    </message>
</context>
<context>
    <name>TracePane</name>
    <message>
        <source>Recompute</source>
        <translation>重新计算</translation>
    </message>
    <message>
        <source>Grade the stored readings with the stored model again</source>
        <translation>用保存的模型对保存的读数重新分级</translation>
    </message>
    <message>
        <source>Select a sample to see what its verdict rests on.</source>
        <translation>选择一个样品，查看其结果的依据。</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>溯源</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>重量 (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>The model said</source>
        <translation>模型结果</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>概率</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>拒收</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>测量时间</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>校准</translation>
    </message>
    <message>
        <source>None recorded</source>
        <translation>无记录</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>读数</translation>
    </message>
    <message>
        <source>Missing or damaged</source>
        <translation>缺失或已损坏</translation>
    </message>
    <message>
        <source>Readings ({count})</source>
        <translation>读数（{count}）</translation>
    </message>
    <message>
        <source>Recomputing…</source>
        <translation>正在重新计算…</translation>
    </message>
    <message>
        <source>The same as recorded.</source>
        <translation>与记录一致。</translation>
    </message>
    <message>
        <source>The same best guess as recorded, but a newer safeguard would now hold it back:</source>
        <translation>最可能的等级与记录相同，但较新的保护措施现在会将其留待复核：</translation>
    </message>
    <message>
        <source>Not the same as recorded. The model now says:</source>
        <translation>与记录不一致。模型现在的结果：</translation>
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
    <name>ValueSections</name>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>One sample, 95 %</source>
        <translation>单个样品，95 %</translation>
    </message>
    <message>
        <source>With a value</source>
        <translation>有数值</translation>
    </message>
    <message>
        <source>Predicted values</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Each sample&apos;s values, with 95 % intervals</source>
        <translation>各样品的数值及 95 % 区间</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>样品</translation>
    </message>
</context>
<context>
    <name>ValueWords</name>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Out of range</source>
        <translation>超出范围</translation>
    </message>
    <message>
        <source>Weak model</source>
        <translation>模型不可靠</translation>
    </message>
    <message>
        <source>95 %: {low} to {high}</source>
        <translation>95 %：{low} 至 {high}</translation>
    </message>
</context>
<context>
    <name>VerdictPane</name>
    <message>
        <source>Bale, weight and note…</source>
        <translation>包号、重量和备注…</translation>
    </message>
    <message>
        <source>Measure again…</source>
        <translation>重新测量…</translation>
    </message>
    <message>
        <source>Move to another lot…</source>
        <translation>移至其他批次…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>作废…</translation>
    </message>
    <message>
        <source>Go to Train</source>
        <translation>前往“训练”</translation>
    </message>
    <message>
        <source>A refused sample is measured again, not settled.</source>
        <translation>测量无效的样品须重新测量，不能人工判定。</translation>
    </message>
    <message>
        <source>Choose a sample with ↑ ↓ first.</source>
        <translation>请先用 ↑ ↓ 选择样品。</translation>
    </message>
    <message>
        <source>The scheme&apos;s limits decide, by the figures shown.</source>
        <translation>等级由方案的限值根据所示数值决定。</translation>
    </message>
    <message>
        <source>Type your name first.</source>
        <translation>请先输入姓名。</translation>
    </message>
    <message>
        <source>This lot is closed. Reopen it to change a sample.</source>
        <translation>该批次已关闭。要更改样品，请重新打开。</translation>
    </message>
    <message>
        <source>This sample is void.</source>
        <translation>该样品已作废。</translation>
    </message>
    <message>
        <source>“{sample}” is now in the lot {lot}.</source>
        <translation>“{sample}”现已在批次 {lot} 中。</translation>
    </message>
    <message>
        <source>The verdict appears here</source>
        <translation>分级结果将显示在这里</translation>
    </message>
    <message>
        <source>Give your name, scan a lot, and follow the line above the large button.</source>
        <translation>输入姓名，扫描批号，然后按大按钮上方的提示操作。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>The verdict follows the last reading.</source>
        <translation>最后一次读数后给出判定。</translation>
    </message>
    <message>
        <source>No model to grade with yet</source>
        <translation>还没有可用于分级的模型</translation>
    </message>
    <message>
        <source>Collect labelled samples, train a model and approve it, or import one.</source>
        <translation>请采集带标签的样品，训练并批准模型，或导入一个模型。</translation>
    </message>
    <message>
        <source>Ask the analyst for a project with an approved model.</source>
        <translation>请向分析员索取含已批准模型的项目。</translation>
    </message>
</context>
<context>
    <name>VerdictView</name>
    <message>
        <source>By hand</source>
        <translation>人工定级</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>Saved at {time}</source>
        <translation>保存于 {time}</translation>
    </message>
    <message>
        <source>Confirm or change</source>
        <translation>确认或改判</translation>
    </message>
    <message>
        <source>Settle</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>{first}
or {second}</source>
        <translation>{first}
或 {second}</translation>
    </message>
    <message>
        <source>Send to
the laboratory</source>
        <translation>请送化验室</translation>
    </message>
    <message>
        <source>Grade by hand</source>
        <translation>人工定级</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>请重新测量</translation>
    </message>
    <message>
        <source>The model said: {grade} ({status}). Decided by {name}.</source>
        <translation>模型结果：{grade}（{status}）。由 {name} 判定。</translation>
    </message>
    <message>
        <source>The model does not know such a spectrum. Try another scan first.</source>
        <translation>模型不认识这样的光谱。请先再扫描一次。</translation>
    </message>
    <message>
        <source>It meets every limit of the best grade of its kind.</source>
        <translation>符合同类最高等级的全部限值。</translation>
    </message>
    <message>
        <source>It lies between two grades. Look at it, and settle it.</source>
        <translation>介于两个等级之间，请目视后判定。</translation>
    </message>
    <message>
        <source>Distance from {grade}: {distance}. The limit is 1.</source>
        <translation>与 {grade} 的距离：{distance}。限值为 1。</translation>
    </message>
</context>
<context>
    <name>Views</name>
    <message>
        <source>Dataset to compare with</source>
        <translation>用于对比的数据集</translation>
    </message>
    <message>
        <source>Compare with…</source>
        <translation>对比…</translation>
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
    <name>WhyCard</name>
    <message>
        <source>Working it out…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>No model that is now in use had a part in this verdict.</source>
        <translation>当前使用的模型均未参与此判定。</translation>
    </message>
    <message>
        <source>Ctrl+E shows the next.</source>
        <translation>按 Ctrl+E 显示下一项。</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>The instrument does not answer. Check that it is on, and try again.</source>
        <translation>仪器没有响应。请确认已开机，然后重试。</translation>
    </message>
    <message>
        <source>The instrument&apos;s answer broke off. Try again.</source>
        <translation>仪器的应答中断，请重试。</translation>
    </message>
    <message>
        <source>The instrument&apos;s answer was damaged. Check the cable, and try again.</source>
        <translation>仪器的应答有误。请检查线缆，然后重试。</translation>
    </message>
    <message>
        <source>The instrument is disconnected. Plug it in, and try again.</source>
        <translation>仪器已断开。请接上后重试。</translation>
    </message>
    <message>
        <source>The instrument cannot be reached. Check its cable, and close any other program that uses it. ({details})</source>
        <translation>无法访问仪器。请检查线缆，并关闭其他正在使用它的程序。（{details}）</translation>
    </message>
    <message>
        <source>Another device answered. Check which instrument is plugged in. ({details})</source>
        <translation>应答的是另一台设备。请检查所接的仪器。（{details}）</translation>
    </message>
    <message>
        <source>The instrument needs calibrating. Calibrate it to go on.</source>
        <translation>仪器需要校准，请校准后继续。</translation>
    </message>
    <message>
        <source>The calibration failed. Check the reference, and try again. ({details})</source>
        <translation>校准失败。请检查标准板，然后重试。（{details}）</translation>
    </message>
    <message>
        <source>Too much light reached the instrument. Shield it from other light, and try again.</source>
        <translation>进入仪器的光过强。请遮挡外界光线，然后重试。</translation>
    </message>
    <message>
        <source>The battery is empty. Change it, or plug in the mains adapter.</source>
        <translation>电池已耗尽。请更换电池，或接上电源适配器。</translation>
    </message>
    <message>
        <source>The instrument is not ready. Wait, and try again. ({details})</source>
        <translation>仪器尚未就绪，请稍后重试。（{details}）</translation>
    </message>
    <message>
        <source>The instrument reports a fault. If it stays, tell the analyst. ({details})</source>
        <translation>仪器报告故障。若故障持续，请告知分析员。（{details}）</translation>
    </message>
    <message>
        <source>The picture is blurred. Keep the sample still, or focus the lens.</source>
        <translation>图像模糊。请保持样品静止，或重新对焦。</translation>
    </message>
    <message>
        <source>There is glare on the sample. Dim the lamp, or shade the bench.</source>
        <translation>样品上有反光。请调暗光源，或为工作台遮光。</translation>
    </message>
    <message>
        <source>The picture is too dark. Check that the lamp is on.</source>
        <translation>图像过暗。请确认光源已打开。</translation>
    </message>
    <message>
        <source>There seems to be more than one leaf. Lay down one at a time, flat.</source>
        <translation>画面中似乎不止一片叶。请每次平放一片。</translation>
    </message>
    <message>
        <source>No sample is in view. Put one under the camera.</source>
        <translation>画面中没有样品。请将样品放在相机下方。</translation>
    </message>
    <message>
        <source>“{text}” could be {0} or {1} kg. Type one of those.</source>
        <translation>“{text}”可能是 {0} 或 {1} kg。请输入其中一个。</translation>
    </message>
    <message>
        <source>A weight is a number of kilograms above 0, not “{text}”.</source>
        <translation>重量应为大于 0 的千克数，而不是“{text}”。</translation>
    </message>
    <message>
        <source>The picture shows no texture. Check that the sample fills the view, in focus.</source>
        <translation>图像中没有纹理。请确认样品充满画面且对焦清晰。</translation>
    </message>
    <message>
        <source>The reading cannot be read. Measure the sample again.</source>
        <translation>无法读取测量数据，请重新测量样品。</translation>
    </message>
    <message>
        <source>This reading does not fit the model. Check the product and the instrument.</source>
        <translation>该读数与模型不匹配。请检查产品和仪器。</translation>
    </message>
    <message>
        <source>The leaf runs out of the picture, or touches a mark or the chart. Move it in.</source>
        <translation>叶片超出画面，或碰到了标记或色卡。请将叶片移到中间。</translation>
    </message>
    <message>
        <source>Something touches the leaf, such as a hand. Leave it lying alone.</source>
        <translation>有物体（如手）碰到叶片。请让叶片单独平放。</translation>
    </message>
    <message>
        <source>The mat gives no scale. Lay it flat, with its marks in view.</source>
        <translation>无法从标定垫获得比例。请将其铺平，并露出标记。</translation>
    </message>
    <message>
        <source>The colour chart cannot be used. Light it evenly, without glare.</source>
        <translation>色卡无法使用。请均匀照明，避免反光。</translation>
    </message>
    <message>
        <source>Something seems to lie on the leaf, such as a pen or another leaf. Take it off, or grade the leaf by hand.</source>
        <translation>叶片上似乎有东西，例如笔或另一片叶子。请将其拿开，或人工定级。</translation>
    </message>
    <message>
        <source>Too many grains lie in clumps. Spread them out.</source>
        <translation>粘连的籽粒过多。请将其摊开。</translation>
    </message>
    <message>
        <source>No whole grains stand out, so more may be broken than is shown.</source>
        <translation>未能辨出完整籽粒，实际碎粒可能多于显示值。</translation>
    </message>
    <message>
        <source>Darker than the samples the model knows. Check the light, or grade it by hand.</source>
        <translation>比模型已知的样品更暗。请检查光照，或人工定级。</translation>
    </message>
    <message>
        <source>Brighter than the samples the model knows. Check the light, or grade it by hand.</source>
        <translation>比模型已知的样品更亮。请检查光照，或人工定级。</translation>
    </message>
    <message>
        <source>The light seems to have another colour. Check the lamp, or grade it by hand.</source>
        <translation>光照似乎偏色。请检查光源，或人工定级。</translation>
    </message>
    <message>
        <source>The model does not know this colour. Grade it by hand.</source>
        <translation>模型未见过这种颜色，请人工定级。</translation>
    </message>
    <message>
        <source>This looks like another product. Check the product, or grade it by hand.</source>
        <translation>这像是另一种产品。请核对产品，或人工定级。</translation>
    </message>
    <message>
        <source>The model has not been proved on this instrument. Use the usual one, or ask the analyst to transfer the model.</source>
        <translation>此模型尚未在这台仪器上验证。请使用平时的仪器，或请分析员转移模型。</translation>
    </message>
    <message>
        <source>The picture is framed unlike those the model knows. Set the camera&apos;s size and region as they were, or grade it by hand.</source>
        <translation>图像的取景与模型学过的不同。请将相机的尺寸和区域恢复原样，或人工定级。</translation>
    </message>
    <message>
        <source>The picture has too few pixels. Use the original photo or a higher resolution, or grade it by hand.</source>
        <translation>图像像素太少。请使用原始照片或更高的分辨率，或人工定级。</translation>
    </message>
    <message>
        <source>It is like none of the model&apos;s grades. Grade it by hand.</source>
        <translation>与模型的任何等级都不相似。请人工定级。</translation>
    </message>
    <message>
        <source>A value lies outside the calibrated range. Send the sample to the laboratory.</source>
        <translation>有数值超出校准范围。请将样品送实验室检测。</translation>
    </message>
    <message>
        <source>It lies between the two, and may be a blend. Grade it by hand.</source>
        <translation>介于两者之间，可能是混合样品。请人工定级。</translation>
    </message>
    <message>
        <source>This model is not shown to beat chance. Grade by hand, and tell the analyst.</source>
        <translation>尚未证明此模型优于随机猜测。请人工定级，并告知分析员。</translation>
    </message>
    <message>
        <source>It meets no grade of the scheme.</source>
        <translation>不符合方案中的任何等级。</translation>
    </message>
    <message>
        <source>The printed mat has not been measured. Have the camera&apos;s scale calibrated.</source>
        <translation>尚未测量打印的标定垫。请安排校准相机的比例。</translation>
    </message>
    <message>
        <source>The camera&apos;s colour is not calibrated for this light.</source>
        <translation>相机颜色未针对当前光照校准。</translation>
    </message>
    <message>
        <source>The model does not know such a spectrum. Measure again, or grade it by hand.</source>
        <translation>模型未见过这样的光谱。请重新测量，或人工定级。</translation>
    </message>
    <message>
        <source>Graded</source>
        <translation>已定级</translation>
    </message>
    <message>
        <source>Borderline</source>
        <translation>临界</translation>
    </message>
    <message>
        <source>Unfamiliar</source>
        <translation>陌生样品</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>测量无效</translation>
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
    <name>_PathField</name>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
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
