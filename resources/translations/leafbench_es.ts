<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es" sourcelanguage="en">
<context>
    <name>ActDialog</name>
    <message>
        <source>Reason</source>
        <translation>Motivo</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>Su nombre</translation>
    </message>
    <message>
        <source>Allowed by</source>
        <translation>Autoriza</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN</translation>
    </message>
    <message>
        <source>Give a reason.</source>
        <translation>Indique un motivo.</translation>
    </message>
    <message>
        <source>Give your name.</source>
        <translation>Indique su nombre.</translation>
    </message>
    <message>
        <source>Too many wrong PINs. Wait a minute, and try again.</source>
        <translation>Demasiados PIN erróneos. Espere un minuto y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>That PIN is wrong.</source>
        <translation>El PIN no es correcto.</translation>
    </message>
</context>
<context>
    <name>AgreementPane</name>
    <message>
        <source>Period</source>
        <translation>Periodo</translation>
    </message>
    <message>
        <source>By week</source>
        <translation>Por semana</translation>
    </message>
    <message>
        <source>By day</source>
        <translation>Por día</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>Clasificador</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>Primer día</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>Decididas</translation>
    </message>
    <message>
        <source>Agreed</source>
        <translation>Coinciden</translation>
    </message>
    <message>
        <source>No grader has settled or overridden any of these samples.</source>
        <translation>Ningún clasificador ha resuelto ni corregido estas muestras.</translation>
    </message>
    <message>
        <source>Of the samples that a grader decided, the share that got the model&apos;s best guess. If one line falls, talk to that grader. If all fall, check the instrument and the model.</source>
        <translation>De las muestras que decidió un clasificador, la parte que coincide con la primera opción del modelo. Si baja una línea, hable con ese clasificador. Si bajan todas, revise el instrumento y el modelo.</translation>
    </message>
</context>
<context>
    <name>AgreementPlot</name>
    <message>
        <source>Agreement with the model</source>
        <translation>Concordancia con el modelo</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>Primer día</translation>
    </message>
    <message>
        <source>Agreement (%)</source>
        <translation>Concordancia (%)</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>Clasificador</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>Decididas</translation>
    </message>
    <message>
        <source>Agreed</source>
        <translation>Coinciden</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
    </message>
</context>
<context>
    <name>BeltDialog</name>
    <message>
        <source>Belt mode</source>
        <translation>Modo cinta</translation>
    </message>
    <message>
        <source>The belt is running. Nothing will be graded or diverted once it stops.</source>
        <translation>La cinta está en marcha. Al detenerla no se clasificará ni se desviará nada.</translation>
    </message>
    <message>
        <source>Stop the belt</source>
        <translation>Detener la cinta</translation>
    </message>
</context>
<context>
    <name>BeltView</name>
    <message>
        <source>Start</source>
        <translation>Iniciar</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message>
        <source>Export the counts…</source>
        <translation>Exportar los recuentos…</translation>
    </message>
    <message>
        <source>Belt mode counts frames, not samples. The counts are saved with the lot as it runs.</source>
        <translation>El modo de cinta cuenta fotogramas, no muestras. Los recuentos se guardan con el lote sobre la marcha.</translation>
    </message>
    <message>
        <source>Belt mode needs a model that grades from photos alone.</source>
        <translation>El modo cinta necesita un modelo que clasifique solo con fotos.</translation>
    </message>
    <message>
        <source>Give your name and scan a lot first, on the Grade screen.</source>
        <translation>Antes, indique su nombre y escanee un lote en la pantalla de clasificación.</translation>
    </message>
    <message>
        <source>Connect the camera and its lamp first.</source>
        <translation>Conecte primero la cámara y su lámpara.</translation>
    </message>
    <message>
        <source>Take the dark and white references first, on the Grade screen.</source>
        <translation>Tome primero las referencias oscura y blanca en la pantalla Clasificar.</translation>
    </message>
    <message>
        <source>The run has been stopped.</source>
        <translation>Se ha detenido la clasificación.</translation>
    </message>
    <message>
        <source>Grading the belt.</source>
        <translation>Clasificando en la cinta.</translation>
    </message>
    <message>
        <source>Tick the grades to divert, and start.</source>
        <translation>Marque los grados que se desvían e inicie.</translation>
    </message>
    <message>
        <source>Belt counts</source>
        <translation>Recuento de la cinta</translation>
    </message>
</context>
<context>
    <name>CameraPanel</name>
    <message>
        <source>Next sample</source>
        <translation>Siguiente muestra</translation>
    </message>
    <message>
        <source>Back to live</source>
        <translation>Volver al directo</translation>
    </message>
    <message>
        <source>Measurements</source>
        <translation>Mediciones</translation>
    </message>
    <message>
        <source>Drag to choose the region that is used. Double-click to use all.</source>
        <translation>Arrastre para elegir la región que se usa. Haga doble clic para usarla toda.</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>Conectar</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>Medir</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>Capturar</translation>
    </message>
    <message>
        <source>Plug in a camera, and choose it from the list.</source>
        <translation>Conecte una cámara y elíjala en la lista.</translation>
    </message>
    <message>
        <source>Check the cables of the camera and the lamp.</source>
        <translation>Revise los cables de la cámara y de la lámpara.</translation>
    </message>
    <message>
        <source>Starting the camera…</source>
        <translation>Iniciando la cámara…</translation>
    </message>
    <message>
        <source>Put the sample under the camera.</source>
        <translation>Ponga la muestra bajo la cámara.</translation>
    </message>
    <message>
        <source>Take dark reference</source>
        <translation>Tomar referencia oscura</translation>
    </message>
    <message>
        <source>Cap the lens.</source>
        <translation>Tape el objetivo.</translation>
    </message>
    <message>
        <source>Take white reference</source>
        <translation>Tomar referencia blanca</translation>
    </message>
    <message>
        <source>Uncap the lens, and fill the picture with the white sheet.</source>
        <translation>Destape el objetivo y llene la imagen con la lámina blanca.</translation>
    </message>
    <message>
        <source>The camera is unplugged. Plug it in, and it will be picked up again.</source>
        <translation>La cámara está desconectada. Conéctela y se detectará de nuevo.</translation>
    </message>
    <message>
        <source>corrected</source>
        <translation>corregida</translation>
    </message>
</context>
<context>
    <name>Certificate</name>
    <message>
        <source>Simulated</source>
        <translation>Simulado</translation>
    </message>
    <message>
        <source>Draft: the lot is open</source>
        <translation>Borrador: lote abierto</translation>
    </message>
    <message>
        <source>Void</source>
        <translation>Anulado</translation>
    </message>
    <message>
        <source>Printed {time}</source>
        <translation>Impreso el {time}</translation>
    </message>
    <message>
        <source>Page {page} of {pages}</source>
        <translation>Página {page} de {pages}</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Opened, closed</source>
        <translation>Apertura, cierre</translation>
    </message>
    <message>
        <source>Graded by</source>
        <translation>Clasificado por</translation>
    </message>
    <message>
        <source>This replaces the lot&apos;s earlier certificate. Reopened: {reason}</source>
        <translation>Sustituye al certificado anterior del lote. Reabierto: {reason}</translation>
    </message>
    <message>
        <source>Grading certificate</source>
        <translation>Certificado de calidad</translation>
    </message>
    <message>
        <source>No. {number}</source>
        <translation>N.º {number}</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>Grado global</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>Especificación</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Peso</translation>
    </message>
    <message>
        <source>For the station</source>
        <translation>Por el puesto</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Fecha</translation>
    </message>
    <message>
        <source>Not graded</source>
        <translation>Sin clasificar</translation>
    </message>
    <message>
        <source>Bales</source>
        <translation>Fardos</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>Fardo</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Total</translation>
    </message>
</context>
<context>
    <name>ColourPlane</name>
    <message>
        <source>Colour</source>
        <translation>Color</translation>
    </message>
    <message>
        <source>Coordinates</source>
        <translation>Coordenadas</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>Serie</translation>
    </message>
    <message>
        <source>Spots</source>
        <translation>Puntos</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>Esta muestra</translation>
    </message>
</context>
<context>
    <name>ConnectionForm</name>
    <message>
        <source>Instrument</source>
        <translation>Instrumento</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Puerto</translation>
    </message>
    <message>
        <source>Choose a port, or type its name</source>
        <translation>Elija un puerto o escriba su nombre</translation>
    </message>
    <message>
        <source>Find automatically</source>
        <translation>Buscar automáticamente</translation>
    </message>
    <message>
        <source>Simulator</source>
        <translation>Simulador</translation>
    </message>
    <message>
        <source>List the ports again</source>
        <translation>Actualizar la lista de puertos</translation>
    </message>
</context>
<context>
    <name>Corrections</name>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>Fardo</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>The next measurement replaces “{sample}”.</source>
        <translation>La próxima medición sustituye a «{sample}».</translation>
    </message>
    <message>
        <source>Scan or type a lot</source>
        <translation>Escanee o escriba un lote</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>“{sample}” will stay on record, and count for nothing.</source>
        <translation>«{sample}» seguirá en el registro, pero no contará.</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>Clase declarada</translation>
    </message>
    <message>
        <source>Type your name first.</source>
        <translation>Escriba primero su nombre.</translation>
    </message>
    <message>
        <source>This product has no other open lot.</source>
        <translation>Este producto no tiene otro lote abierto.</translation>
    </message>
    <message>
        <source>To the lot</source>
        <translation>Al lote</translation>
    </message>
    <message>
        <source>Void {name}? It stays in the record, and no longer counts.</source>
        <translation>¿Anular {name}? Queda en el registro y deja de contar.</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>Nuevo nombre</translation>
    </message>
    <message>
        <source>Close {name}? Its result is stored, and it can no longer be changed.</source>
        <translation>¿Cerrar {name}? Su resultado se guarda y ya no se podrá cambiar.</translation>
    </message>
    <message>
        <source>Some samples still wait for a grade or a weight.</source>
        <translation>Algunas muestras aún esperan un grado o un peso.</translation>
    </message>
    <message>
        <source>Reopen {name}? Its certificate then no longer holds.</source>
        <translation>¿Reabrir {name}? Su certificado dejará de valer.</translation>
    </message>
</context>
<context>
    <name>Counts</name>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Frames</source>
        <translation>Imágenes</translation>
    </message>
    <message>
        <source>From frame</source>
        <translation>Desde</translation>
    </message>
    <message>
        <source>To frame</source>
        <translation>Hasta</translation>
    </message>
    <message>
        <source>Time (s)</source>
        <translation>Tiempo (s)</translation>
    </message>
    <message>
        <source>Why it was not graded</source>
        <translation>Por qué no se clasificó</translation>
    </message>
    <message>
        <source>No frame has gone ungraded.</source>
        <translation>Ninguna imagen ha quedado sin clasificar.</translation>
    </message>
    <message>
        <source>Every ungraded frame is counted; the last {count} runs are listed.</source>
        <translation>Se cuentan todas las imágenes sin clasificar; se listan los últimos {count} tramos.</translation>
    </message>
    <message>
        <source>Not started</source>
        <translation>Sin iniciar</translation>
    </message>
    <message>
        <source>Graded a second</source>
        <translation>Por segundo</translation>
    </message>
    <message>
        <source>Pulses</source>
        <translation>Pulsos</translation>
    </message>
    <message>
        <source>Missed frames</source>
        <translation>Omitidas</translation>
    </message>
    <message>
        <source>Refused frames</source>
        <translation>No válidas</translation>
    </message>
    <message>
        <source>Late pulses</source>
        <translation>Pulsos tardíos</translation>
    </message>
    <message>
        <source>In doubt</source>
        <translation>En duda</translation>
    </message>
    <message>
        <source>Missed: grading was still busy.</source>
        <translation>Omitida: aún se clasificaba otra.</translation>
    </message>
</context>
<context>
    <name>Courier</name>
    <message>
        <source>Saved {file}</source>
        <translation>Se guardó {file}</translation>
    </message>
    <message>
        <source>Closed lots cannot be sent now. They are safe, and will follow.</source>
        <translation>Ahora no se pueden enviar los lotes cerrados. Están a salvo y se enviarán después.</translation>
    </message>
</context>
<context>
    <name>DifferenceChart</name>
    <message>
        <source>Predicted less laboratory</source>
        <translation>Predicho menos laboratorio</translation>
    </message>
    <message>
        <source>Day graded</source>
        <translation>Día de clasificación</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Acción</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Aviso</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>Sesgo</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>Predicho</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>Laboratorio</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Diferencia</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Observación</translation>
    </message>
</context>
<context>
    <name>EvidenceView</name>
    <message>
        <source>Each reading</source>
        <translation>Cada lectura</translation>
    </message>
    <message>
        <source>Nearest training samples</source>
        <translation>Muestras más parecidas</translation>
    </message>
    <message>
        <source>Among its nearest</source>
        <translation>Entre sus parecidas</translation>
    </message>
</context>
<context>
    <name>ExplanationView</name>
    <message>
        <source>No place stands out: the evidence is spread over the photo.</source>
        <translation>Ningún punto destaca: los indicios se reparten por toda la foto.</translation>
    </message>
    <message>
        <source>Each number is how much that measurement counts.</source>
        <translation>Cada número indica cuánto cuenta esa medida.</translation>
    </message>
    <message>
        <source>Highest at {band}</source>
        <translation>Máximo en {band}</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>Esta muestra</translation>
    </message>
    <message>
        <source>The stronger the mark, the more unusual.</source>
        <translation>Cuanto más fuerte la marca, más inusual.</translation>
    </message>
    <message>
        <source>This sample is within the limits.</source>
        <translation>Esta muestra está dentro de los límites.</translation>
    </message>
    <message>
        <source>What is unlike the training samples</source>
        <translation>En qué difiere de las muestras de entrenamiento</translation>
    </message>
    <message>
        <source>Times the usual</source>
        <translation>Veces lo habitual</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>Esperado</translation>
    </message>
    <message>
        <source>What raises or lowers {name}</source>
        <translation>Qué sube o baja {name}</translation>
    </message>
    <message>
        <source>Blue (+) raises it above the mean, and orange (-) lowers it.</source>
        <translation>El azul (+) lo sube sobre la media y el naranja (-) lo baja.</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Media</translation>
    </message>
    <message>
        <source>What speaks for {grade} rather than {other}</source>
        <translation>Qué indica {grade} y no {other}</translation>
    </message>
    <message>
        <source>Blue (+) speaks most for {grade}, and orange (-) against it.</source>
        <translation>El azul (+) es lo que más indica {grade}; el naranja (-) va en contra.</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Indicio</translation>
    </message>
</context>
<context>
    <name>Filters</name>
    <message>
        <source>Find a lot</source>
        <translation>Buscar un lote</translation>
    </message>
    <message>
        <source>Find a bale</source>
        <translation>Buscar un fardo</translation>
    </message>
    <message>
        <source>All lots</source>
        <translation>Todos los lotes</translation>
    </message>
    <message>
        <source>All grades</source>
        <translation>Todos los grados</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>Todos los operadores</translation>
    </message>
    <message>
        <source>Dates</source>
        <translation>Fechas</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>Primer día</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>Último día</translation>
    </message>
    <message>
        <source>No such lot</source>
        <translation>No existe ese lote</translation>
    </message>
</context>
<context>
    <name>FtnirPanel</name>
    <message>
        <source>Stop watching</source>
        <translation>Dejar de vigilar</translation>
    </message>
    <message>
        <source>Open files…</source>
        <translation>Abrir archivos…</translation>
    </message>
    <message>
        <source>Watch folder…</source>
        <translation>Vigilar carpeta…</translation>
    </message>
    <message>
        <source>Say what the file&apos;s numbers are.</source>
        <translation>Indique qué son los números del archivo.</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuar</translation>
    </message>
    <message>
        <source>Scan a sample. Its file is taken as soon as it is complete.</source>
        <translation>Mida una muestra. Su archivo se lee en cuanto esté completo.</translation>
    </message>
    <message>
        <source>Scan</source>
        <translation>Medir espectro</translation>
    </message>
    <message>
        <source>Spectrum</source>
        <translation>Espectro</translation>
    </message>
    <message>
        <source>Scans of each sample</source>
        <translation>Barridos por muestra</translation>
    </message>
    <message>
        <source>Make a simulated scan, or drop files here.</source>
        <translation>Mida un espectro simulado o suelte archivos aquí.</translation>
    </message>
    <message>
        <source>Drop spectrum files here, or watch the spectrometer&apos;s folder.</source>
        <translation>Suelte aquí los espectros o vigile la carpeta del espectrómetro.</translation>
    </message>
    <message>
        <source>Open files</source>
        <translation>Abrir archivos</translation>
    </message>
    <message>
        <source>Open spectrum files</source>
        <translation>Abrir archivos de espectros</translation>
    </message>
    <message>
        <source>The folder that the spectrometer writes to</source>
        <translation>La carpeta en la que escribe el espectrómetro</translation>
    </message>
    <message>
        <source>Opening files</source>
        <translation>Abriendo archivos</translation>
    </message>
    <message>
        <source>Skip these files</source>
        <translation>Omitir estos archivos</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>Files that could not be used</source>
        <translation>Archivos que no se pudieron usar</translation>
    </message>
    <message>
        <source>Watching {0}</source>
        <translation>Vigilando {0}</translation>
    </message>
    <message>
        <source>Cannot reach {0}. Trying again.</source>
        <translation>No se puede acceder a {0}. Reintentando.</translation>
    </message>
    <message>
        <source>is not a spectrum file</source>
        <translation>no es un archivo de espectro</translation>
    </message>
    <message>
        <source>{0} does not say what it holds. Your answer is kept for later files.</source>
        <translation>{0} no indica qué contiene. Su respuesta valdrá para los próximos archivos.</translation>
    </message>
    <message>
        <source>Where a file does not say: {0}</source>
        <translation>Si un archivo no lo indica: {0}</translation>
    </message>
    <message>
        <source>Ask again</source>
        <translation>Volver a preguntar</translation>
    </message>
</context>
<context>
    <name>Gallery</name>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>The first {0} of {1}.</source>
        <translation>Las primeras {0} de {1}.</translation>
    </message>
    <message>
        <source>Double-click to open.</source>
        <translation>Haga doble clic para abrir.</translation>
    </message>
</context>
<context>
    <name>GradeNames</name>
    <message>
        <source>“{name}” is none of these: {grades}</source>
        <translation>«{name}» no es ninguno de estos: {grades}</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>Medido</translation>
    </message>
    <message>
        <source>Pale Lemon</source>
        <translation>Limón pálido</translation>
    </message>
    <message>
        <source>Soft Lemon</source>
        <translation>Limón suave</translation>
    </message>
    <message>
        <source>Moderate Lemon</source>
        <translation>Limón moderado</translation>
    </message>
    <message>
        <source>Hard Lemon</source>
        <translation>Limón fuerte</translation>
    </message>
    <message>
        <source>Deep Lemon</source>
        <translation>Limón intenso</translation>
    </message>
    <message>
        <source>Pale Orange</source>
        <translation>Naranja pálido</translation>
    </message>
    <message>
        <source>Soft Orange</source>
        <translation>Naranja suave</translation>
    </message>
    <message>
        <source>Moderate Orange</source>
        <translation>Naranja moderado</translation>
    </message>
    <message>
        <source>Hard Orange</source>
        <translation>Naranja fuerte</translation>
    </message>
    <message>
        <source>Deep Orange</source>
        <translation>Naranja intenso</translation>
    </message>
    <message>
        <source>Light Brown</source>
        <translation>Marrón claro</translation>
    </message>
    <message>
        <source>Oxidated Brown</source>
        <translation>Marrón oxidado</translation>
    </message>
</context>
<context>
    <name>GradeWorkspace</name>
    <message>
        <source>Belt mode</source>
        <translation>Modo cinta</translation>
    </message>
    <message>
        <source>Samples that are measured but not saved yet: {count}.</source>
        <translation>Muestras medidas pero aún sin guardar: {count}.</translation>
    </message>
    <message>
        <source>{bale} is taken as a bale. For the lot of that name, press F5.</source>
        <translation>{bale} se toma como fardo. Para el lote de ese nombre, pulse F5.</translation>
    </message>
    <message>
        <source>This sample was begun for {bale}. If it is that bale, scan it again.</source>
        <translation>Esta muestra se empezó para {bale}. Si es de ese fardo, escanéelo de nuevo.</translation>
    </message>
    <message>
        <source>{bale} was not measured. If it is a new lot, press F5 and scan it.</source>
        <translation>{bale} no se midió. Si es un lote nuevo, pulse F5 y escanéelo.</translation>
    </message>
    <message>
        <source>{bale} is a bale of {lot}. For a new lot of that name, press F5.</source>
        <translation>{bale} es un fardo de {lot}. Para un lote nuevo con ese nombre, pulse F5.</translation>
    </message>
    <message>
        <source>{bale} is graded already. F8 measures it again or corrects it.</source>
        <translation>{bale} ya está clasificado. F8 lo mide de nuevo o lo corrige.</translation>
    </message>
    <message>
        <source>There is also a bale {bale} in the lot {lot}.</source>
        <translation>También hay un fardo {bale} en el lote {lot}.</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>Instrumento</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Por qué</translation>
    </message>
    <message>
        <source>This sample has no bale or weight. Press F8 to enter them.</source>
        <translation>Esta muestra no tiene fardo ni peso. Pulse F8 para introducirlos.</translation>
    </message>
    <message>
        <source>Not taken: {bale} was measured without a weight. Press F8 to enter its weight, or scan the next bale and weigh again.</source>
        <translation>Peso no aceptado: {bale} se midió sin peso. Pulse F8 para introducirlo, o escanee el siguiente fardo y vuelva a pesar.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>Close or reopen</source>
        <translation>Cerrar o reabrir</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>Corregir</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>Cámara</translation>
    </message>
    <message>
        <source>Spectrophotometer</source>
        <translation>Espectrofotómetro</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>Espacio</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>Medir</translation>
    </message>
    <message>
        <source>Guide</source>
        <translation>Guía</translation>
    </message>
    <message>
        <source>Earlier samples</source>
        <translation>Anteriores</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Informe</translation>
    </message>
    <message>
        <source>Ticket</source>
        <translation>Etiqueta</translation>
    </message>
    <message>
        <source>Save before you close the lot.</source>
        <translation>Guarde antes de cerrar el lote.</translation>
    </message>
    <message>
        <source>Scans of this lot are still to be graded. F12 lists them.</source>
        <translation>Quedan barridos de este lote por clasificar. F12 los muestra.</translation>
    </message>
    <message>
        <source>Samples still to settle: {count}.</source>
        <translation>Muestras por resolver: {count}.</translation>
    </message>
    <message>
        <source>Samples without a weight: {count}.</source>
        <translation>Muestras sin peso: {count}.</translation>
    </message>
    <message>
        <source>The lot has no supplier.</source>
        <translation>El lote no tiene proveedor.</translation>
    </message>
    <message>
        <source>Scans that need your decision: {count}.</source>
        <translation>Barridos que esperan su decisión: {count}.</translation>
    </message>
    <message>
        <source>A bale is entered and not measured.</source>
        <translation>Hay un fardo introducido y sin medir.</translation>
    </message>
    <message>
        <source>A sample is only partly measured.</source>
        <translation>Hay una muestra a medio medir.</translation>
    </message>
    <message>
        <source>Close lot</source>
        <translation>Cerrar lote</translation>
    </message>
</context>
<context>
    <name>Guide</name>
    <message>
        <source>Measure</source>
        <translation>Medir</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>Terminar</translation>
    </message>
    <message>
        <source>Retake any spot, or finish the sample.</source>
        <translation>Repita cualquier punto o termine la muestra.</translation>
    </message>
    <message>
        <source>Calibrate</source>
        <translation>Calibrar</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>Conectar</translation>
    </message>
    <message>
        <source>Plug in the instrument and switch it on.</source>
        <translation>Conecte el instrumento y enciéndalo.</translation>
    </message>
    <message>
        <source>Point the instrument into its zero box.</source>
        <translation>Apunte el instrumento a su caja de cero.</translation>
    </message>
    <message>
        <source>Block the lamp, or cap the probe.</source>
        <translation>Bloquee la lámpara o tape la sonda.</translation>
    </message>
    <message>
        <source>Put the instrument on its white standard.</source>
        <translation>Ponga el instrumento sobre su patrón blanco.</translation>
    </message>
    <message>
        <source>Set reference</source>
        <translation>Fijar la referencia</translation>
    </message>
    <message>
        <source>Put the instrument on the clean check tile. Every later check is compared with this reading.</source>
        <translation>Ponga el instrumento sobre la placa de control limpia. Los próximos controles se compararán con esta lectura.</translation>
    </message>
    <message>
        <source>Check tile</source>
        <translation>Comprobar la placa</translation>
    </message>
    <message>
        <source>Put the instrument on the check tile.</source>
        <translation>Ponga el instrumento sobre la placa de control.</translation>
    </message>
    <message>
        <source>Start again</source>
        <translation>Empezar de nuevo</translation>
    </message>
    <message>
        <source>This sample was begun with another instrument or mode.</source>
        <translation>Esta muestra se empezó con otro instrumento u otro modo.</translation>
    </message>
    <message>
        <source>Not connected</source>
        <translation>Sin conectar</translation>
    </message>
    <message>
        <source>calibrated at {time}</source>
        <translation>calibrado a las {time}</translation>
    </message>
    <message>
        <source>not calibrated</source>
        <translation>sin calibrar</translation>
    </message>
    <message>
        <source>tile ΔE00 {value}</source>
        <translation>placa ΔE00 {value}</translation>
    </message>
    <message>
        <source>The check tile is out of tolerance. Clean it and the white standard, calibrate, and check again. If it stays out, tell the analyst.</source>
        <translation>La placa de control está fuera de tolerancia. Limpie la placa y el patrón blanco, calibre y compruebe de nuevo. Si sigue fuera, avise al analista.</translation>
    </message>
    <message>
        <source>The calibration has expired. Calibrate to go on.</source>
        <translation>La calibración ha caducado. Calibre para continuar.</translation>
    </message>
    <message>
        <source>The lamp is getting weak. Have it replaced soon.</source>
        <translation>La lámpara se está debilitando. Pida que la cambien pronto.</translation>
    </message>
    <message>
        <source>The battery is low. Change or charge it soon.</source>
        <translation>Queda poca batería. Cámbiela o cárguela pronto.</translation>
    </message>
    <message>
        <source>The instrument advises a new calibration.</source>
        <translation>El instrumento recomienda calibrar de nuevo.</translation>
    </message>
    <message>
        <source>Put the instrument on the sample.</source>
        <translation>Ponga el instrumento sobre la muestra.</translation>
    </message>
    <message>
        <source>Retake: put the instrument on spot {spot} of {count}.</source>
        <translation>Repetición: ponga el instrumento en el punto {spot} de {count}.</translation>
    </message>
    <message>
        <source>Put the instrument on spot {spot} of {count}.</source>
        <translation>Ponga el instrumento en el punto {spot} de {count}.</translation>
    </message>
</context>
<context>
    <name>GuideDialog</name>
    <message>
        <source>Print…</source>
        <translation>Imprimir…</translation>
    </message>
    <message>
        <source>Save as PDF…</source>
        <translation>Guardar como PDF…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>Se guardó {file}</translation>
    </message>
</context>
<context>
    <name>HandBar</name>
    <message>
        <source>It holds for this lot&apos;s next samples, until you change it</source>
        <translation>Vale para las siguientes muestras de este lote, hasta que lo cambie</translation>
    </message>
</context>
<context>
    <name>LaboratoryPane</name>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>Predicho</translation>
    </message>
    <message>
        <source>Last {count} results</source>
        <translation>Últimos {count} resultados</translation>
    </message>
    <message>
        <source>Type results…</source>
        <translation>Escribir resultados…</translation>
    </message>
    <message>
        <source>Import a sheet…</source>
        <translation>Importar una hoja…</translation>
    </message>
    <message>
        <source>Correct the bias…</source>
        <translation>Corregir el sesgo…</translation>
    </message>
    <message>
        <source>Correct the slope…</source>
        <translation>Corregir la pendiente…</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>Laboratorio</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Diferencia</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>Observación</translation>
    </message>
    <message>
        <source>No laboratory results yet.</source>
        <translation>Aún no hay resultados de laboratorio.</translation>
    </message>
    <message>
        <source>No approved model predicts numbers.</source>
        <translation>Ningún modelo aprobado predice valores.</translation>
    </message>
    <message>
        <source>Enter the results of at least three graded samples.</source>
        <translation>Introduzca los resultados de al menos tres muestras clasificadas.</translation>
    </message>
    <message>
        <source>The model agrees with the laboratory.</source>
        <translation>El modelo concuerda con el laboratorio.</translation>
    </message>
    <message>
        <source>{name} {figure} (limit {limit})</source>
        <translation>{name} {figure} (límite {limit})</translation>
    </message>
    <message>
        <source>Samples: {count}</source>
        <translation>Muestras: {count}</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>Sesgo</translation>
    </message>
    <message>
        <source>Slope</source>
        <translation>Pendiente</translation>
    </message>
    <message>
        <source>The model is off. Check the instrument and the laboratory before you correct it.</source>
        <translation>El modelo se desvía. Revise el instrumento y el laboratorio antes de corregirlo.</translation>
    </message>
    <message>
        <source>The differences scatter too widely. Train again with new samples.</source>
        <translation>Las diferencias se dispersan demasiado. Vuelva a entrenar con muestras nuevas.</translation>
    </message>
    <message>
        <source>There is no bias, but check the samples with a remark.</source>
        <translation>No hay sesgo, pero revise las muestras con observación.</translation>
    </message>
    <message>
        <source>Far from the rest: left out</source>
        <translation>Lejos del resto: excluida</translation>
    </message>
    <message>
        <source>Beyond the action limit</source>
        <translation>Fuera del límite de acción</translation>
    </message>
    <message>
        <source>Two of three beyond warning</source>
        <translation>Dos de tres fuera del aviso</translation>
    </message>
    <message>
        <source>Nine in a row on one side</source>
        <translation>Nueve seguidas a un lado</translation>
    </message>
    <message>
        <source>Any lot</source>
        <translation>Cualquier lote</translation>
    </message>
    <message>
        <source>An empty field changes nothing, and a dash withdraws a result.</source>
        <translation>Un campo vacío no cambia nada, y un guion retira un resultado.</translation>
    </message>
    <message>
        <source>Bale or sample</source>
        <translation>Fardo o muestra</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Samples with results: {count}.</source>
        <translation>Muestras con resultados: {count}.</translation>
    </message>
    <message>
        <source>Left out: {count}.</source>
        <translation>Sin incluir: {count}.</translation>
    </message>
    <message>
        <source>Correct {name} by these results? A new version of the model grades from now on. Earlier verdicts stay as they are.</source>
        <translation>¿Corregir {name} con estos resultados? Desde ahora clasificará una nueva versión del modelo. Los veredictos anteriores no cambian.</translation>
    </message>
    <message>
        <source>Make the new version</source>
        <translation>Crear la nueva versión</translation>
    </message>
    <message>
        <source>“{name}” is now in use.</source>
        <translation>«{name}» está ahora en uso.</translation>
    </message>
</context>
<context>
    <name>LeafGrid</name>
    <message>
        <source>Click a measured spot to retake it</source>
        <translation>Haga clic en un punto medido para repetirlo</translation>
    </message>
</context>
<context>
    <name>LimitRow</name>
    <message>
        <source>Share of grades</source>
        <translation>Proporción de grados</translation>
    </message>
    <message>
        <source>A factor&apos;s value</source>
        <translation>Valor de un factor</translation>
    </message>
    <message>
        <source>A factor&apos;s class</source>
        <translation>Clase de un factor</translation>
    </message>
    <message>
        <source>Colour difference</source>
        <translation>Diferencia de color</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>Clase declarada</translation>
    </message>
    <message>
        <source>Number of samples</source>
        <translation>Número de muestras</translation>
    </message>
    <message>
        <source>Kind of limit</source>
        <translation>Tipo de límite</translation>
    </message>
    <message>
        <source>Factor, such as moisture</source>
        <translation>Factor, como moisture</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>Mínimo</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>Máximo</translation>
    </message>
    <message>
        <source>Every sample</source>
        <translation>Cada muestra</translation>
    </message>
    <message>
        <source>Otherwise the lot&apos;s mean is held to the limit.</source>
        <translation>Si no, el límite se aplica a la media del lote.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Quitar</translation>
    </message>
    <message>
        <source>Say what it is on, and give a range that can be met.</source>
        <translation>Indique a qué se aplica y dé un intervalo que se pueda cumplir.</translation>
    </message>
    <message>
        <source>Classes, with ; between them</source>
        <translation>Clases, separadas por ;</translation>
    </message>
    <message>
        <source>The standard&apos;s L*; a*; b*</source>
        <translation>L*; a*; b* del patrón</translation>
    </message>
</context>
<context>
    <name>LiveOverlay</name>
    <message>
        <source>{0} grains</source>
        <translation>{0} granos</translation>
    </message>
    <message>
        <source>{0} injury</source>
        <translation>{0} de daño</translation>
    </message>
    <message>
        <source>{0} broken</source>
        <translation>{0} partidos</translation>
    </message>
</context>
<context>
    <name>LogPane</name>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Act</source>
        <translation>Acción</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>By</source>
        <translation>Por</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Motivo</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Cambio</translation>
    </message>
    <message>
        <source>Nothing has been closed, corrected or approved yet.</source>
        <translation>Aún no se ha cerrado, corregido ni aprobado nada.</translation>
    </message>
    <message>
        <source>Show older</source>
        <translation>Mostrar anteriores</translation>
    </message>
</context>
<context>
    <name>LotExportButton</name>
    <message>
        <source>Report</source>
        <translation>Informe</translation>
    </message>
    <message>
        <source>Print the certificate…</source>
        <translation>Imprimir el certificado…</translation>
    </message>
    <message>
        <source>Certificate as PDF…</source>
        <translation>Certificado en PDF…</translation>
    </message>
    <message>
        <source>Print the bale tickets…</source>
        <translation>Imprimir las etiquetas…</translation>
    </message>
    <message>
        <source>Bale tickets as PDF…</source>
        <translation>Etiquetas en PDF…</translation>
    </message>
    <message>
        <source>PDF report…</source>
        <translation>Informe PDF…</translation>
    </message>
    <message>
        <source>CSV table…</source>
        <translation>Tabla CSV…</translation>
    </message>
    <message>
        <source>XLSX workbook…</source>
        <translation>Libro XLSX…</translation>
    </message>
    <message>
        <source>JSON file…</source>
        <translation>Archivo JSON…</translation>
    </message>
    <message>
        <source>Lot {lot}</source>
        <translation>Lote {lot}</translation>
    </message>
    <message>
        <source>Certificate {lot}</source>
        <translation>Certificado {lot}</translation>
    </message>
    <message>
        <source>Tickets {lot}</source>
        <translation>Etiquetas {lot}</translation>
    </message>
    <message>
        <source>Save the lot</source>
        <translation>Guardar el lote</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>Se guardó {file}</translation>
    </message>
</context>
<context>
    <name>LotPane</name>
    <message>
        <source>No.</source>
        <translation>N.º</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>Graded samples appear here.</source>
        <translation>Aquí aparecen las muestras clasificadas.</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>Grado global</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>Reabrir</translation>
    </message>
    <message>
        <source>Close lot</source>
        <translation>Cerrar lote</translation>
    </message>
    <message>
        <source>Enter the supplier</source>
        <translation>Indicar el proveedor</translation>
    </message>
    <message>
        <source>No lot is open.</source>
        <translation>No hay ningún lote abierto.</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>Mezclado</translation>
    </message>
    <message>
        <source>Tie: {grades}</source>
        <translation>Empate: {grades}</translation>
    </message>
    <message>
        <source>Provisional grade</source>
        <translation>Grado provisional</translation>
    </message>
    <message>
        <source>The lot so far</source>
        <translation>El lote hasta ahora</translation>
    </message>
    <message>
        <source>{name}, mean: {figure} {unit}</source>
        <translation>{name}, media: {figure} {unit}</translation>
    </message>
    <message>
        <source>Belt frames: {count}</source>
        <translation>Fotogramas de cinta: {count}</translation>
    </message>
    <message>
        <source>Graded: {count}</source>
        <translation>Clasificadas: {count}</translation>
    </message>
    <message>
        <source>To settle: {count}</source>
        <translation>Por resolver: {count}</translation>
    </message>
    <message>
        <source>Refused: {count}</source>
        <translation>No válidas: {count}</translation>
    </message>
    <message>
        <source>Rejected: {count}</source>
        <translation>No admitidas: {count}</translation>
    </message>
    <message>
        <source>Not weighed: {count}</source>
        <translation>Sin pesar: {count}</translation>
    </message>
</context>
<context>
    <name>LotReport</name>
    <message>
        <source>Lot report: {lot}</source>
        <translation>Informe del lote: {lot}</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>Simulado</translation>
    </message>
    <message>
        <source>Printed {time}</source>
        <translation>Impreso el {time}</translation>
    </message>
    <message>
        <source>Page {page} of {pages}</source>
        <translation>Página {page} de {pages}</translation>
    </message>
    <message>
        <source>Grade distribution</source>
        <translation>Distribución de grados</translation>
    </message>
    <message>
        <source>Overall grade</source>
        <translation>Grado global</translation>
    </message>
    <message>
        <source>Overall grade (provisional)</source>
        <translation>Grado global (provisional)</translation>
    </message>
    <message>
        <source>No overall grade</source>
        <translation>Sin grado global</translation>
    </message>
    <message>
        <source>{total} (with a grade: {graded}; waiting: {waiting}; refused: {refused})</source>
        <translation>{total} (con grado: {graded}; pendientes: {waiting}; no válidas: {refused})</translation>
    </message>
    <message>
        <source>still open</source>
        <translation>aún abierto</translation>
    </message>
    <message>
        <source>The lot</source>
        <translation>El lote</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Opened, closed</source>
        <translation>Apertura, cierre</translation>
    </message>
    <message>
        <source>Operators (samples)</source>
        <translation>Operadores (muestras)</translation>
    </message>
    <message>
        <source>Model (samples)</source>
        <translation>Modelo (muestras)</translation>
    </message>
    <message>
        <source>By the model</source>
        <translation>Por el modelo</translation>
    </message>
    <message>
        <source>By a person</source>
        <translation>Por una persona</translation>
    </message>
    <message>
        <source>Waiting (best guess)</source>
        <translation>Pendiente (primera opción)</translation>
    </message>
    <message>
        <source>Course through the lot</source>
        <translation>Evolución del lote</translation>
    </message>
    <message>
        <source>Sample number</source>
        <translation>Número de muestra</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>Tolerancia</translation>
    </message>
    <message>
        <source>Within tolerance</source>
        <translation>Dentro de tolerancia</translation>
    </message>
    <message>
        <source>Out of tolerance</source>
        <translation>Fuera de tolerancia</translation>
    </message>
    <message>
        <source>Check tile: {instrument}</source>
        <translation>Placa de control: {instrument}</translation>
    </message>
    <message>
        <source>Calibrations</source>
        <translation>Calibraciones</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>Instrumento</translation>
    </message>
    <message>
        <source>Calibrated</source>
        <translation>Calibrado</translation>
    </message>
    <message>
        <source>Overrides and settled samples</source>
        <translation>Muestras corregidas y resueltas</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>N.º</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>The model said</source>
        <translation>Según el modelo</translation>
    </message>
    <message>
        <source>Decided grade</source>
        <translation>Grado decidido</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Motivo</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operador</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>No aceptado</translation>
    </message>
    <message>
        <source>Belt runs</source>
        <translation>Pasadas de cinta</translation>
    </message>
    <message>
        <source>Frames by grade</source>
        <translation>Fotogramas por grado</translation>
    </message>
    <message>
        <source>All frames</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>Corrections and closings</source>
        <translation>Correcciones y cierres</translation>
    </message>
    <message>
        <source>Act</source>
        <translation>Acción</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Cambio</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>Probabilidad</translation>
    </message>
</context>
<context>
    <name>LotSections</name>
    <message>
        <source>Rule: the median of the samples&apos; grades, in the order of the scale. Where it falls between two grades, the later one counts.</source>
        <translation>Regla: la mediana de los grados de las muestras, en el orden de la escala. Si cae entre dos grados, cuenta el posterior.</translation>
    </message>
    <message>
        <source>Rule: the commonest of the samples&apos; grades. Where several are equally common, the lot has no overall grade.</source>
        <translation>Regla: el grado más frecuente entre las muestras. Si varios empatan, el lote no tiene grado global.</translation>
    </message>
    <message>
        <source>Rule: the best grade that enough of the lot reaches, by the scheme&apos;s uniformity. A lot that is too mixed has no overall grade.</source>
        <translation>Regla: el mejor grado que alcanza una parte suficiente del lote, según la uniformidad del esquema. Un lote demasiado mezclado no tiene grado global.</translation>
    </message>
    <message>
        <source>Scheme: {schemes}. A suggested grade is not an official inspection.</source>
        <translation>Esquema: {schemes}. Un grado sugerido no es una inspección oficial.</translation>
    </message>
    <message>
        <source>Each sample counts by its weight.</source>
        <translation>Cada muestra cuenta según su peso.</translation>
    </message>
    <message>
        <source>A tie between: {grades}.</source>
        <translation>Empate entre: {grades}.</translation>
    </message>
    <message>
        <source>Not on the scale, and left out of the median: {grades}.</source>
        <translation>Fuera de la escala y excluidos de la mediana: {grades}.</translation>
    </message>
    <message>
        <source>Not counted, since they wait for a person: {count} of the samples.</source>
        <translation>Muestras sin contar, aún por resolver: {count}.</translation>
    </message>
    <message>
        <source>Without a weight: {count} of the samples.</source>
        <translation>Muestras sin peso: {count}.</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>Clase declarada</translation>
    </message>
    <message>
        <source>Bench</source>
        <translation>Mesa</translation>
    </message>
    <message>
        <source>Rejected samples</source>
        <translation>Muestras no aceptadas</translation>
    </message>
    <message>
        <source>Void samples</source>
        <translation>Muestras anuladas</translation>
    </message>
    <message>
        <source>Void because</source>
        <translation>Motivo de anulación</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Proporción</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Price per kg</source>
        <translation>Precio por kg</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>Importe</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>Grades</source>
        <translation>Grados</translation>
    </message>
    <message>
        <source>{result} (decides)</source>
        <translation>{result} (decide)</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>Especificación</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Límite</translation>
    </message>
    <message>
        <source>Allowed</source>
        <translation>Permitido</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>Hallado</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Resultado</translation>
    </message>
</context>
<context>
    <name>LotsPane</name>
    <message>
        <source>Find a lot or a supplier</source>
        <translation>Buscar un lote o un proveedor</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Más recientes</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Más antiguos</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>Detalles…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>Renombrar…</translation>
    </message>
    <message>
        <source>Close the lot…</source>
        <translation>Cerrar el lote…</translation>
    </message>
    <message>
        <source>Reopen…</source>
        <translation>Reabrir…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>Anular…</translation>
    </message>
    <message>
        <source>Opened</source>
        <translation>Apertura</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Estado</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>No lots match. Start one in Grade, or merge a bench&apos;s.</source>
        <translation>Ningún lote coincide. Empiece uno en Clasificar o combine los de otra mesa.</translation>
    </message>
    <message>
        <source>Select a lot to see what it comes to.</source>
        <translation>Seleccione un lote para ver su resultado.</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>Deciding limit</source>
        <translation>Límite decisivo</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Certificate</source>
        <translation>Certificado</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Discard and continue</source>
        <translation>Descartar y continuar</translation>
    </message>
    <message>
        <source>Something unexpected went wrong. Your saved work is safe.</source>
        <translation>Se produjo un error inesperado. El trabajo guardado está a salvo.</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>Ver el registro</translation>
    </message>
</context>
<context>
    <name>MeasureBar</name>
    <message>
        <source>Measure</source>
        <translation>Medir</translation>
    </message>
    <message>
        <source>Save again</source>
        <translation>Volver a guardar</translation>
    </message>
    <message>
        <source>Save before you go on.</source>
        <translation>Guarde antes de continuar.</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>Preparando…</translation>
    </message>
    <message>
        <source>Measuring waits for a model that fits.</source>
        <translation>Para medir hace falta un modelo compatible.</translation>
    </message>
    <message>
        <source>Type your name, and press Enter.</source>
        <translation>Escriba su nombre y pulse Intro.</translation>
    </message>
    <message>
        <source>Enter takes this lot. Esc goes back.</source>
        <translation>Intro acepta este lote. Esc vuelve atrás.</translation>
    </message>
    <message>
        <source>Take this lot</source>
        <translation>Usar este lote</translation>
    </message>
    <message>
        <source>Is {number} the weight of bale {bale}? Ctrl+K: yes. Esc: no.</source>
        <translation>¿Es {number} el peso del fardo {bale}? Ctrl+K: sí. Esc: no.</translation>
    </message>
    <message>
        <source>Scan again, or press Esc to go on.</source>
        <translation>Escanee de nuevo, o pulse Esc para seguir.</translation>
    </message>
    <message>
        <source>This lot is closed. Scan the next one, or reopen it.</source>
        <translation>Este lote está cerrado. Escanee el siguiente o reábralo.</translation>
    </message>
    <message>
        <source>Scan a lot, or type it and press Enter.</source>
        <translation>Escanee un lote, o escríbalo y pulse Intro.</translation>
    </message>
    <message>
        <source>Measured, but not saved yet: {count}.</source>
        <translation>Medidas, pero aún sin guardar: {count}.</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>Descartar…</translation>
    </message>
    <message>
        <source>This model cannot be used here.</source>
        <translation>Este modelo no se puede usar aquí.</translation>
    </message>
    <message>
        <source>If {number} is another bale, press Ctrl+B and scan it again.</source>
        <translation>Si {number} es otro fardo, pulse Ctrl+B y escanéelo de nuevo.</translation>
    </message>
    <message>
        <source>This weight may be another bale&apos;s.</source>
        <translation>Este peso puede ser de otro fardo.</translation>
    </message>
    <message>
        <source>It is the weight (Ctrl+K)</source>
        <translation>Es el peso (Ctrl+K)</translation>
    </message>
    <message>
        <source>Measuring again: the next sample replaces the earlier one.</source>
        <translation>Nueva medición: la próxima muestra sustituye a la anterior.</translation>
    </message>
    <message>
        <source>Cancel (Esc)</source>
        <translation>Cancelar (Esc)</translation>
    </message>
    <message>
        <source>Samples waiting to be graded: {count}</source>
        <translation>Muestras en espera de clasificación: {count}</translation>
    </message>
    <message>
        <source>Show (F12)</source>
        <translation>Ver (F12)</translation>
    </message>
    <message>
        <source>Scans of {sample} so far: {count}. Scan it again.</source>
        <translation>Barridos de {sample} hasta ahora: {count}. Haga otro.</translation>
    </message>
    <message>
        <source>Scans that need your decision: {count}</source>
        <translation>Barridos que esperan su decisión: {count}</translation>
    </message>
    <message>
        <source>What was measured will be lost.</source>
        <translation>Se perderá lo que se ha medido.</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Descartar</translation>
    </message>
</context>
<context>
    <name>MenuBar</name>
    <message>
        <source>&amp;Help</source>
        <translation>A&amp;yuda</translation>
    </message>
    <message>
        <source>About Leafbench</source>
        <translation>Acerca de Leafbench</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Archivo</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>Nuevo proyecto…</translation>
    </message>
    <message>
        <source>Open a project…</source>
        <translation>Abrir un proyecto…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>Abrir reciente</translation>
    </message>
    <message>
        <source>Open the demo</source>
        <translation>Abrir la demostración</translation>
    </message>
    <message>
        <source>Back up the project…</source>
        <translation>Hacer una copia de seguridad…</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>Restaurar una copia de seguridad…</translation>
    </message>
    <message>
        <source>Check the project</source>
        <translation>Comprobar el proyecto</translation>
    </message>
    <message>
        <source>Export a dataset</source>
        <translation>Exportar un conjunto de datos</translation>
    </message>
    <message>
        <source>Station settings…</source>
        <translation>Ajustes del puesto…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Salir</translation>
    </message>
    <message>
        <source>&amp;Records</source>
        <translation>&amp;Registros</translation>
    </message>
    <message>
        <source>Lots…</source>
        <translation>Lotes…</translation>
    </message>
    <message>
        <source>The day&apos;s totals…</source>
        <translation>Totales del día…</translation>
    </message>
    <message>
        <source>Laboratory results…</source>
        <translation>Resultados de laboratorio…</translation>
    </message>
    <message>
        <source>Log…</source>
        <translation>Bitácora…</translation>
    </message>
    <message>
        <source>Specification and prices…</source>
        <translation>Especificación y precios…</translation>
    </message>
    <message>
        <source>People and PINs…</source>
        <translation>Personas y PIN…</translation>
    </message>
    <message>
        <source>Merge a bench&apos;s project…</source>
        <translation>Combinar el proyecto de una mesa…</translation>
    </message>
    <message>
        <source>Merge benches&apos; backups…</source>
        <translation>Combinar copias de otras mesas…</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ver</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>Como el sistema</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Claro</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Oscuro</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Tema</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Idioma (Language)</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>Paneles</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>Restablecer la disposición</translation>
    </message>
    <message>
        <source>Grader&apos;s guide</source>
        <translation>Guía del clasificador</translation>
    </message>
    <message>
        <source>Self-test…</source>
        <translation>Autodiagnóstico…</translation>
    </message>
    <message>
        <source>Connection check…</source>
        <translation>Comprobar la conexión…</translation>
    </message>
    <message>
        <source>Save a support archive…</source>
        <translation>Guardar un archivo para soporte…</translation>
    </message>
    <message>
        <source>Save a support archive</source>
        <translation>Guardar un archivo para soporte</translation>
    </message>
    <message>
        <source>The logs and version numbers are saved. The archive holds no readings, though a log may name your files.</source>
        <translation>Se guardaron los registros y los números de versión. El archivo no contiene lecturas, aunque un registro puede nombrar sus archivos.</translation>
    </message>
    <message>
        <source>Grades tobacco, tea and grain from spectra and photos.</source>
        <translation>Clasifica tabaco, té y grano a partir de espectros y fotos.</translation>
    </message>
    <message>
        <source>Free software under the MIT licence. Uses Qt {version} under the LGPL.</source>
        <translation>Software libre con licencia MIT. Usa Qt {version} bajo la LGPL.</translation>
    </message>
    <message>
        <source>The Chinese and Spanish translations are model-made.</source>
        <translation>Las traducciones al chino y al español las hizo un modelo.</translation>
    </message>
</context>
<context>
    <name>MethodForm</name>
    <message>
        <source>Specular</source>
        <translation>Especular</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>Excluida</translation>
    </message>
    <message>
        <source>Included</source>
        <translation>Incluida</translation>
    </message>
    <message>
        <source>Readings per sample</source>
        <translation>Lecturas por muestra</translation>
    </message>
    <message>
        <source>Readings per sample: 12 for a leaf, 1 for a chip</source>
        <translation>Lecturas por muestra: 12 para una hoja, 1 para una ficha de color</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>Lecturas</translation>
    </message>
</context>
<context>
    <name>NewTermsBox</name>
    <message>
        <source>Apply today&apos;s specification and prices, which have changed</source>
        <translation>Aplicar la especificación y los precios de hoy, que han cambiado</translation>
    </message>
</context>
<context>
    <name>PendingDialog</name>
    <message>
        <source>Scans without a verdict</source>
        <translation>Barridos sin veredicto</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>Por qué espera</translation>
    </message>
    <message>
        <source>Leave ungraded (Del)</source>
        <translation>Dejar sin clasificar (Supr)</translation>
    </message>
    <message>
        <source>Shift+↓ or Ctrl+A chooses several. For another lot, scan that lot first.</source>
        <translation>Mayús+↓ o Ctrl+A elige varios. Para otro lote, escanee antes ese lote.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>Grade in {lot} (Enter)</source>
        <translation>Clasificar en {lot} (Intro)</translation>
    </message>
    <message>
        <source>Scan an open lot first.</source>
        <translation>Escanee antes un lote abierto.</translation>
    </message>
    <message>
        <source>A file that cannot be read cannot be graded.</source>
        <translation>Un archivo ilegible no se puede clasificar.</translation>
    </message>
    <message>
        <source>Scans that will not be graded: {count}.</source>
        <translation>Barridos que no se clasificarán: {count}.</translation>
    </message>
    <message>
        <source>Leave ungraded</source>
        <translation>Dejar sin clasificar</translation>
    </message>
    <message>
        <source>Waits for the answer about bale {bale}</source>
        <translation>Espera la respuesta sobre el fardo {bale}</translation>
    </message>
    <message>
        <source>Waits for the bench to be ready</source>
        <translation>Espera a que el puesto esté listo</translation>
    </message>
    <message>
        <source>Written while no lot was open</source>
        <translation>Escrito sin ningún lote abierto</translation>
    </message>
    <message>
        <source>It may have been written for an earlier lot</source>
        <translation>Puede ser de un lote anterior</translation>
    </message>
    <message>
        <source>Its lot was closed first</source>
        <translation>Su lote se cerró antes</translation>
    </message>
    <message>
        <source>Its lot&apos;s model cannot grade it</source>
        <translation>El modelo de su lote no puede clasificarlo</translation>
    </message>
    <message>
        <source>Written while another project was in use</source>
        <translation>Escrito mientras se usaba otro proyecto</translation>
    </message>
    <message>
        <source>Written while Collect was taking scans</source>
        <translation>Escrito mientras se recogían barridos para un conjunto de datos</translation>
    </message>
    <message>
        <source>The same scan as {detail}</source>
        <translation>El mismo barrido que {detail}</translation>
    </message>
    <message>
        <source>The same sample as {detail}? Then set “Scans of each sample”</source>
        <translation>¿La misma muestra que {detail}? Entonces ajuste «Barridos por muestra»</translation>
    </message>
    <message>
        <source>Written over an earlier file</source>
        <translation>Escrito sobre un archivo anterior</translation>
    </message>
    <message>
        <source>More scans are expected; it has {count}</source>
        <translation>Faltan barridos; tiene {count}</translation>
    </message>
    <message>
        <source>Cannot be read: {detail}</source>
        <translation>No se puede leer: {detail}</translation>
    </message>
</context>
<context>
    <name>PeopleDialog</name>
    <message>
        <source>People and PINs</source>
        <translation>Personas y PIN</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Función</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN</translation>
    </message>
    <message>
        <source>Type a name to add a person.</source>
        <translation>Escriba un nombre para añadir a una persona.</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>Remove the PIN</source>
        <translation>Quitar el PIN</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Quitar</translation>
    </message>
    <message>
        <source>New PIN</source>
        <translation>Nuevo PIN</translation>
    </message>
    <message>
        <source>PIN again</source>
        <translation>Repita el PIN</translation>
    </message>
    <message>
        <source>An analyst&apos;s PIN approves or changes a model. A supervisor&apos;s also voids, reopens, and changes terms, people and station settings. A PIN does not stop somebody who can edit the project&apos;s files, and a forgotten one can be reset only by another supervisor.</source>
        <translation>El PIN de un analista aprueba o cambia un modelo. El de un supervisor además anula, reabre y cambia condiciones, personas y ajustes del puesto. Un PIN no detiene a quien pueda editar los archivos del proyecto, y uno olvidado solo lo restablece otro supervisor.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>PINs are asked for.</source>
        <translation>Los PIN están activos.</translation>
    </message>
    <message>
        <source>No PINs are asked for until a supervisor has one.</source>
        <translation>No se pide ningún PIN hasta que un supervisor tenga uno.</translation>
    </message>
    <message>
        <source>The two PINs differ. Type them again.</source>
        <translation>Los dos PIN no coinciden. Vuelva a escribirlos.</translation>
    </message>
</context>
<context>
    <name>PlainPanel</name>
    <message>
        <source>Measure</source>
        <translation>Medir</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuar</translation>
    </message>
</context>
<context>
    <name>Plot</name>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>Serie</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>Origen</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>Gráfico</translation>
    </message>
</context>
<context>
    <name>Preview</name>
    <message>
        <source>Camera picture</source>
        <translation>Imagen de la cámara</translation>
    </message>
</context>
<context>
    <name>ProgressStrip</name>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>ProjectActions</name>
    <message>
        <source>Open a project</source>
        <translation>Abrir un proyecto</translation>
    </message>
    <message>
        <source>Choose an empty folder for the project</source>
        <translation>Elija una carpeta vacía para el proyecto</translation>
    </message>
    <message>
        <source>Preparing the demo</source>
        <translation>Preparando la demostración</translation>
    </message>
    <message>
        <source>Back up the project</source>
        <translation>Copia de seguridad del proyecto</translation>
    </message>
    <message>
        <source>The backup is saved and complete.</source>
        <translation>La copia de seguridad se guardó completa.</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>Restaurar una copia de seguridad</translation>
    </message>
    <message>
        <source>The backup is restored.</source>
        <translation>Se restauró la copia de seguridad.</translation>
    </message>
    <message>
        <source>These would import under other names or labels: {names}</source>
        <translation>Estas muestras se importarían con otro nombre o etiqueta: {names}</translation>
    </message>
    <message>
        <source>The dataset is exported.</source>
        <translation>El conjunto de datos se ha exportado.</translation>
    </message>
    <message>
        <source>Export a dataset</source>
        <translation>Exportar un conjunto de datos</translation>
    </message>
    <message>
        <source>The project is sound: nothing is missing.</source>
        <translation>El proyecto está en buen estado: no falta nada.</translation>
    </message>
    <message>
        <source>Check the project</source>
        <translation>Comprobar el proyecto</translation>
    </message>
    <message>
        <source>Missing or damaged files: {count}</source>
        <translation>Archivos ausentes o dañados: {count}</translation>
    </message>
</context>
<context>
    <name>QuantityChoice</name>
    <message>
        <source>Choose the unit</source>
        <translation>Elija la unidad</translation>
    </message>
    <message>
        <source>Wavenumber (cm⁻¹)</source>
        <translation>Número de onda (cm⁻¹)</translation>
    </message>
    <message>
        <source>Wavelength (nm)</source>
        <translation>Longitud de onda (nm)</translation>
    </message>
    <message>
        <source>Choose the kind</source>
        <translation>Elija la magnitud</translation>
    </message>
    <message>
        <source>Absorbance</source>
        <translation>Absorbancia</translation>
    </message>
    <message>
        <source>Reflectance (0 to 1)</source>
        <translation>Reflectancia (0 a 1)</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>Reflectancia (%)</translation>
    </message>
    <message>
        <source>Transmittance (0 to 1)</source>
        <translation>Transmitancia (0 a 1)</translation>
    </message>
    <message>
        <source>Transmittance (%)</source>
        <translation>Transmitancia (%)</translation>
    </message>
</context>
<context>
    <name>QuantityWords</name>
    <message>
        <source>Wavelength (nm)</source>
        <translation>Longitud de onda (nm)</translation>
    </message>
    <message>
        <source>Wavenumber (cm⁻¹)</source>
        <translation>Número de onda (cm⁻¹)</translation>
    </message>
    <message>
        <source>Axis (unit not stated)</source>
        <translation>Eje (sin unidad indicada)</translation>
    </message>
    <message>
        <source>Absorbance</source>
        <translation>Absorbancia</translation>
    </message>
    <message>
        <source>Reflectance</source>
        <translation>Reflectancia</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>Reflectancia (%)</translation>
    </message>
    <message>
        <source>Transmittance</source>
        <translation>Transmitancia</translation>
    </message>
    <message>
        <source>Transmittance (%)</source>
        <translation>Transmitancia (%)</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>Valor</translation>
    </message>
    <message>
        <source>Pretreated value</source>
        <translation>Valor pretratado</translation>
    </message>
</context>
<context>
    <name>Rail</name>
    <message>
        <source>Grade</source>
        <translation>Clasificar</translation>
    </message>
    <message>
        <source>Collect</source>
        <translation>Recopilar</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>Entrenar</translation>
    </message>
</context>
<context>
    <name>RecordActions</name>
    <message>
        <source>Choose a bench&apos;s project</source>
        <translation>Elija el proyecto de una mesa</translation>
    </message>
    <message>
        <source>Choose the benches&apos; backups</source>
        <translation>Elija las copias de las mesas</translation>
    </message>
    <message>
        <source>Merging lots</source>
        <translation>Combinando lotes</translation>
    </message>
    <message>
        <source>New lots: {added}. Updated: {updated}. Here already: {unchanged}.</source>
        <translation>Lotes nuevos: {added}. Actualizados: {updated}. Ya estaban: {unchanged}.</translation>
    </message>
</context>
<context>
    <name>RecordWords</name>
    <message>
        <source>Change the sample&apos;s details</source>
        <translation>Cambiar los datos de la muestra</translation>
    </message>
    <message>
        <source>Void the sample</source>
        <translation>Anular la muestra</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>Mida de nuevo</translation>
    </message>
    <message>
        <source>Move to another lot</source>
        <translation>Pasar a otro lote</translation>
    </message>
    <message>
        <source>Take from another lot</source>
        <translation>Traer de otro lote</translation>
    </message>
    <message>
        <source>Enter laboratory results</source>
        <translation>Introducir resultados de laboratorio</translation>
    </message>
    <message>
        <source>Change the lot&apos;s details</source>
        <translation>Cambiar los datos del lote</translation>
    </message>
    <message>
        <source>Rename the lot</source>
        <translation>Renombrar el lote</translation>
    </message>
    <message>
        <source>Close the lot</source>
        <translation>Cerrar el lote</translation>
    </message>
    <message>
        <source>Reopen the lot</source>
        <translation>Reabrir el lote</translation>
    </message>
    <message>
        <source>Void the lot</source>
        <translation>Anular el lote</translation>
    </message>
    <message>
        <source>Merge lots</source>
        <translation>Combinar lotes</translation>
    </message>
    <message>
        <source>Approve the model</source>
        <translation>Aprobar el modelo</translation>
    </message>
    <message>
        <source>Retire the model</source>
        <translation>Retirar el modelo</translation>
    </message>
    <message>
        <source>Delete the model</source>
        <translation>Eliminar el modelo</translation>
    </message>
    <message>
        <source>Approve the scheme</source>
        <translation>Aprobar el esquema</translation>
    </message>
    <message>
        <source>Retire the scheme</source>
        <translation>Retirar el esquema</translation>
    </message>
    <message>
        <source>Change the terms</source>
        <translation>Cambiar las condiciones</translation>
    </message>
    <message>
        <source>Change people and PINs</source>
        <translation>Cambiar personas y PIN</translation>
    </message>
    <message>
        <source>Change station settings</source>
        <translation>Cambiar los ajustes del puesto</translation>
    </message>
    <message>
        <source>Wrong PIN</source>
        <translation>PIN erróneo</translation>
    </message>
    <message>
        <source>{operator} (PIN: {name})</source>
        <translation>{operator} (PIN: {name})</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>Clasificador</translation>
    </message>
    <message>
        <source>Analyst</source>
        <translation>Analista</translation>
    </message>
    <message>
        <source>Supervisor</source>
        <translation>Supervisor</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Abierto</translation>
    </message>
    <message>
        <source>Closed</source>
        <translation>Cerrado</translation>
    </message>
    <message>
        <source>Void</source>
        <translation>Anulado</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Cumple</translation>
    </message>
    <message>
        <source>Fail</source>
        <translation>No cumple</translation>
    </message>
    <message>
        <source>Not yet</source>
        <translation>Pendiente</translation>
    </message>
    <message>
        <source>Amount if accepted</source>
        <translation>Importe si se acepta</translation>
    </message>
    <message>
        <source>Provisional amount</source>
        <translation>Importe provisional</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>Importe</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>No aceptado</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>Mezclado</translation>
    </message>
    <message>
        <source>{grade} (tie)</source>
        <translation>{grade} (empate)</translation>
    </message>
    <message>
        <source>{grade} (provisional)</source>
        <translation>{grade} (provisional)</translation>
    </message>
    <message>
        <source>Waiting for grades or weights</source>
        <translation>Faltan grados o pesos</translation>
    </message>
    <message>
        <source>Number of samples</source>
        <translation>Número de muestras</translation>
    </message>
    <message>
        <source>Share of {grades}</source>
        <translation>Proporción de {grades}</translation>
    </message>
    <message>
        <source>Share of the declared class</source>
        <translation>Proporción de la clase declarada</translation>
    </message>
    <message>
        <source>ΔE00 from Lab {standard}</source>
        <translation>ΔE00 respecto a Lab {standard}</translation>
    </message>
    <message>
        <source>{name}, every sample</source>
        <translation>{name}, cada muestra</translation>
    </message>
    <message>
        <source>{name}, mean</source>
        <translation>{name}, media</translation>
    </message>
    <message>
        <source>{least} to {most}</source>
        <translation>de {least} a {most}</translation>
    </message>
    <message>
        <source>at least {least}</source>
        <translation>mínimo {least}</translation>
    </message>
    <message>
        <source>at most {most}</source>
        <translation>máximo {most}</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>sin dato</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>Fardo</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Declared class</source>
        <translation>Clase declarada</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>Función</translation>
    </message>
    <message>
        <source>PIN</source>
        <translation>PIN</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>sí</translation>
    </message>
    <message>
        <source>no</source>
        <translation>no</translation>
    </message>
</context>
<context>
    <name>RecordsDialog</name>
    <message>
        <source>Records</source>
        <translation>Registros</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>Detalles…</translation>
    </message>
    <message>
        <source>Move…</source>
        <translation>Mover…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>Anular…</translation>
    </message>
    <message>
        <source>Ticket…</source>
        <translation>Etiqueta…</translation>
    </message>
    <message>
        <source>Export these samples</source>
        <translation>Exportar estas muestras</translation>
    </message>
    <message>
        <source>Samples {day}</source>
        <translation>Muestras {day}</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Más recientes</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Más antiguos</translation>
    </message>
    <message>
        <source>For the chosen lot, or the selected sample&apos;s</source>
        <translation>Del lote elegido, o del lote de la muestra seleccionada</translation>
    </message>
    <message>
        <source>Export settled samples…</source>
        <translation>Exportar muestras resueltas…</translation>
    </message>
    <message>
        <source>One file for the analyst, of the samples found</source>
        <translation>Un solo archivo para el analista, con las muestras encontradas</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>Decisión</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operador</translation>
    </message>
    <message>
        <source>No verdicts match. Widen the search, or grade a sample.</source>
        <translation>Ningún resultado coincide. Amplíe la búsqueda o clasifique una muestra.</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Lots</source>
        <translation>Lotes</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>Totales</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>Concordancia</translation>
    </message>
    <message>
        <source>Laboratory</source>
        <translation>Laboratorio</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Bitácora</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>{first} to {last} of {total}</source>
        <translation>{first} a {last} de {total}</translation>
    </message>
    <message>
        <source>Export settled samples</source>
        <translation>Exportar muestras resueltas</translation>
    </message>
    <message>
        <source>Settled samples {day}</source>
        <translation>Muestras resueltas {day}</translation>
    </message>
    <message>
        <source>Settled samples exported: {count}.</source>
        <translation>Muestras resueltas exportadas: {count}.</translation>
    </message>
    <message>
        <source>Left out: {count}.</source>
        <translation>Omitidas: {count}.</translation>
    </message>
    <message>
        <source>Something unexpected went wrong. See the main window.</source>
        <translation>Se produjo un error inesperado. Consulte la ventana principal.</translation>
    </message>
</context>
<context>
    <name>ReflectancePlot</name>
    <message>
        <source>Reflectance</source>
        <translation>Reflectancia</translation>
    </message>
    <message>
        <source>Wavelength (nm)</source>
        <translation>Longitud de onda (nm)</translation>
    </message>
    <message>
        <source>Reflectance (%)</source>
        <translation>Reflectancia (%)</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Media</translation>
    </message>
</context>
<context>
    <name>SampleNames</name>
    <message>
        <source>Sample {name}</source>
        <translation>Muestra {name}</translation>
    </message>
</context>
<context>
    <name>Scanner</name>
    <message>
        <source>“{text}” was not taken: a question was open. Scan it again afterwards.</source>
        <translation>No se tomó «{text}»: había una pregunta abierta. Escanéelo de nuevo después.</translation>
    </message>
</context>
<context>
    <name>SchemeWords</name>
    <message>
        <source>Not known: {factors}.</source>
        <translation>Falta: {factors}.</translation>
    </message>
    <message>
        <source>at most {0}</source>
        <translation>como máximo {0}</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it is {has}, with no known error.</source>
        <translation>{factor}: para {grade} se requiere {needs}; es {has}, con error desconocido.</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it may be {has}.</source>
        <translation>{factor}: para {grade} se requiere {needs}; podría ser {has}.</translation>
    </message>
    <message>
        <source>{factor}: for {grade} it needs {needs}; it is {has}.</source>
        <translation>{factor}: para {grade} se requiere {needs}; es {has}.</translation>
    </message>
    <message>
        <source>{name}, entered</source>
        <translation>{name}, valor introducido</translation>
    </message>
    <message>
        <source>Moisture</source>
        <translation>Humedad</translation>
    </message>
    <message>
        <source>Nicotine</source>
        <translation>Nicotina</translation>
    </message>
    <message>
        <source>Sugar</source>
        <translation>Azúcar</translation>
    </message>
    <message>
        <source>Protein</source>
        <translation>Proteína</translation>
    </message>
    <message>
        <source>Spread of the spots</source>
        <translation>Dispersión de los puntos</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Longitud</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>Anchura</translation>
    </message>
    <message>
        <source>Width to length</source>
        <translation>Anchura/longitud</translation>
    </message>
    <message>
        <source>Length to width</source>
        <translation>Longitud/anchura</translation>
    </message>
    <message>
        <source>Area</source>
        <translation>Área</translation>
    </message>
    <message>
        <source>Tip angle</source>
        <translation>Ángulo apical</translation>
    </message>
    <message>
        <source>Share of holes</source>
        <translation>Proporción de agujeros</translation>
    </message>
    <message>
        <source>Holes</source>
        <translation>Agujeros</translation>
    </message>
    <message>
        <source>Tears</source>
        <translation>Desgarros</translation>
    </message>
    <message>
        <source>Injury</source>
        <translation>Daño</translation>
    </message>
    <message>
        <source>Waste</source>
        <translation>Desperdicio</translation>
    </message>
    <message>
        <source>Colour intensity</source>
        <translation>Intensidad</translation>
    </message>
    <message>
        <source>Hue</source>
        <translation>Tono</translation>
    </message>
    <message>
        <source>Evenness</source>
        <translation>Homogeneidad</translation>
    </message>
    <message>
        <source>Green surface</source>
        <translation>Superficie verde</translation>
    </message>
    <message>
        <source>Lemon surface</source>
        <translation>Superficie limón</translation>
    </message>
    <message>
        <source>Orange surface</source>
        <translation>Superficie naranja</translation>
    </message>
    <message>
        <source>Brown surface</source>
        <translation>Superficie marrón</translation>
    </message>
    <message>
        <source>Broken grains</source>
        <translation>Granos partidos</translation>
    </message>
    <message>
        <source>Grains</source>
        <translation>Granos</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>Clase</translation>
    </message>
    <message>
        <source>Oil</source>
        <translation>Aceite</translation>
    </message>
    <message>
        <source>Body</source>
        <translation>Cuerpo</translation>
    </message>
    <message>
        <source>Ripeness</source>
        <translation>Madurez</translation>
    </message>
    <message>
        <source>lean</source>
        <translation>escaso</translation>
    </message>
    <message>
        <source>oily</source>
        <translation>aceitoso</translation>
    </message>
    <message>
        <source>rich</source>
        <translation>abundante</translation>
    </message>
    <message>
        <source>heavy</source>
        <translation>grueso</translation>
    </message>
    <message>
        <source>fleshy</source>
        <translation>carnoso</translation>
    </message>
    <message>
        <source>medium</source>
        <translation>medio</translation>
    </message>
    <message>
        <source>thin</source>
        <translation>delgado</translation>
    </message>
    <message>
        <source>unripe</source>
        <translation>inmadura</translation>
    </message>
    <message>
        <source>premature</source>
        <translation>prematura</translation>
    </message>
    <message>
        <source>ripe</source>
        <translation>madura</translation>
    </message>
</context>
<context>
    <name>SettleDialog</name>
    <message>
        <source>Grade by hand</source>
        <translation>Clasificar a mano</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Motivo</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>The model does not know such a sample, and suggests nothing.</source>
        <translation>El modelo no conoce una muestra así y no sugiere nada.</translation>
    </message>
    <message>
        <source>The model said: {grade} ({status}). That stays on record.</source>
        <translation>Según el modelo: {grade} ({status}). Eso queda registrado.</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>No admitir</translation>
    </message>
    <message>
        <source>Choose a grade with ↑ ↓, or Reject.</source>
        <translation>Elija un grado con ↑ ↓, o No admitir.</translation>
    </message>
    <message>
        <source>Say why, and press Enter.</source>
        <translation>Diga por qué y pulse Intro.</translation>
    </message>
    <message>
        <source>↑ ↓ choose a grade, Enter saves, Esc cancels.</source>
        <translation>↑ ↓ eligen el grado, Intro guarda, Esc cancela.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>SetupBar</name>
    <message>
        <source>Type or pick your name</source>
        <translation>Escriba o elija su nombre</translation>
    </message>
    <message>
        <source>Scan or type a lot</source>
        <translation>Escanee o escriba un lote</translation>
    </message>
    <message>
        <source>Go back to the model before</source>
        <translation>Volver al modelo anterior</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Nombre</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>Esquema</translation>
    </message>
</context>
<context>
    <name>SimulatedBadge</name>
    <message>
        <source>Simulated</source>
        <translation>Simulado</translation>
    </message>
    <message>
        <source>Made by a simulator, not measured on a real sample</source>
        <translation>Generado por un simulador, no medido en una muestra real</translation>
    </message>
</context>
<context>
    <name>SimulatorControls</name>
    <message>
        <source>Simulated sample</source>
        <translation>Muestra simulada</translation>
    </message>
    <message>
        <source>Any leaf</source>
        <translation>Cualquier hoja</translation>
    </message>
    <message>
        <source>Green leaf</source>
        <translation>Hoja verde</translation>
    </message>
    <message>
        <source>Replay a file…</source>
        <translation>Reproducir un archivo…</translation>
    </message>
    <message>
        <source>Measure remaining spots</source>
        <translation>Medir los demás puntos</translation>
    </message>
    <message>
        <source>Replay measured spectra</source>
        <translation>Reproducir espectros medidos</translation>
    </message>
</context>
<context>
    <name>SortingCard</name>
    <message>
        <source>Grades to divert</source>
        <translation>Grados que se desvían</translation>
    </message>
    <message>
        <source>Borderline and unfamiliar too</source>
        <translation>También dudosas y desconocidas</translation>
    </message>
    <message>
        <source>Relay</source>
        <translation>Relé</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>Canal</translation>
    </message>
    <message>
        <source>Delay (ms)</source>
        <translation>Retardo (ms)</translation>
    </message>
    <message>
        <source>Pulse (ms)</source>
        <translation>Pulso (ms)</translation>
    </message>
    <message>
        <source>None: count only</source>
        <translation>Ninguno: solo contar</translation>
    </message>
    <message>
        <source>Simulated relay</source>
        <translation>Relé simulado</translation>
    </message>
</context>
<context>
    <name>SourcePicker</name>
    <message>
        <source>Choose a camera</source>
        <translation>Elija una cámara</translation>
    </message>
    <message>
        <source>Camera</source>
        <translation>Cámara</translation>
    </message>
    <message>
        <source>Look for cameras</source>
        <translation>Buscar cámaras</translation>
    </message>
    <message>
        <source>Simulated camera</source>
        <translation>Cámara simulada</translation>
    </message>
    <message>
        <source>Video file…</source>
        <translation>Archivo de vídeo…</translation>
    </message>
    <message>
        <source>Photo folder…</source>
        <translation>Carpeta de fotos…</translation>
    </message>
    <message>
        <source>Choose a folder of photos</source>
        <translation>Elija una carpeta de fotos</translation>
    </message>
    <message>
        <source>Choose a video</source>
        <translation>Elija un vídeo</translation>
    </message>
    <message>
        <source>Videos</source>
        <translation>Vídeos</translation>
    </message>
</context>
<context>
    <name>SpectraPlot</name>
    <message>
        <source>Series</source>
        <translation>Serie</translation>
    </message>
</context>
<context>
    <name>SpectrophotometerPanel</name>
    <message>
        <source>Enter the moisture as a number from 0 to 100, or leave it empty.</source>
        <translation>Escriba la humedad como un número de 0 a 100, o déjela en blanco.</translation>
    </message>
    <message>
        <source>Instrument</source>
        <translation>Instrumento</translation>
    </message>
    <message>
        <source>Retake</source>
        <translation>Repetir</translation>
    </message>
    <message>
        <source>Go back one spot (Backspace)</source>
        <translation>Retroceder un punto (Retroceso)</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Descartar</translation>
    </message>
    <message>
        <source>Moisture (%)</source>
        <translation>Humedad (%)</translation>
    </message>
    <message>
        <source>Calibrate again</source>
        <translation>Calibrar de nuevo</translation>
    </message>
    <message>
        <source>Check the tile</source>
        <translation>Comprobar la placa</translation>
    </message>
    <message>
        <source>Set the tile&apos;s reference</source>
        <translation>Fijar la referencia de la placa</translation>
    </message>
    <message>
        <source>Wait after the last spot</source>
        <translation>Esperar tras el último punto</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>Desconectar</translation>
    </message>
    <message>
        <source>Spectrophotometer</source>
        <translation>Espectrofotómetro</translation>
    </message>
    <message>
        <source>The tile is next.</source>
        <translation>Ahora toca la placa.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Last sample</source>
        <translation>Última muestra</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Media</translation>
    </message>
    <message>
        <source>Sample shown</source>
        <translation>Muestra vista</translation>
    </message>
</context>
<context>
    <name>StationDialog</name>
    <message>
        <source>Station settings</source>
        <translation>Ajustes del puesto</translation>
    </message>
    <message>
        <source>Foot pedal key</source>
        <translation>Tecla del pedal</translation>
    </message>
    <message>
        <source>Bench</source>
        <translation>Mesa</translation>
    </message>
    <message>
        <source>Certificates and export</source>
        <translation>Certificados y exportación</translation>
    </message>
    <message>
        <source>Station&apos;s name</source>
        <translation>Nombre del puesto</translation>
    </message>
    <message>
        <source>Heads certificates and tickets.</source>
        <translation>Encabeza certificados y etiquetas.</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Dirección</translation>
    </message>
    <message>
        <source>Logo</source>
        <translation>Logotipo</translation>
    </message>
    <message>
        <source>A PNG or JPEG file that stays on this PC.</source>
        <translation>Un archivo PNG o JPEG que permanezca en este equipo.</translation>
    </message>
    <message>
        <source>Send closed lots to</source>
        <translation>Enviar los lotes cerrados a</translation>
    </message>
    <message>
        <source>A folder that a laboratory system reads. If it is away, lots follow later.</source>
        <translation>Una carpeta que lee un sistema de laboratorio. Si no está disponible, los lotes se envían después.</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Formato</translation>
    </message>
    <message>
        <source>A calibration lasts</source>
        <translation>Una calibración dura</translation>
    </message>
    <message>
        <source>Grading then waits for a new one. Leave empty for no time limit.</source>
        <translation>Después hay que calibrar de nuevo. Vacío: sin límite de tiempo.</translation>
    </message>
    <message>
        <source>hours</source>
        <translation>horas</translation>
    </message>
    <message>
        <source>Or at most</source>
        <translation>O como máximo</translation>
    </message>
    <message>
        <source>Whichever comes first. Leave empty for no limit on the count.</source>
        <translation>Lo que ocurra primero. Vacío: sin límite de lecturas.</translation>
    </message>
    <message>
        <source>readings</source>
        <translation>lecturas</translation>
    </message>
    <message>
        <source>Check tile tolerance</source>
        <translation>Tolerancia de la placa de control</translation>
    </message>
    <message>
        <source>Grading waits when the tile is further than this from its reference.</source>
        <translation>No se clasifica si la placa se aleja más que esto de su referencia.</translation>
    </message>
    <message>
        <source>Shift length</source>
        <translation>Duración del turno</translation>
    </message>
    <message>
        <source>The check tile is measured at the start of each shift.</source>
        <translation>La placa de control se mide al inicio de cada turno.</translation>
    </message>
    <message>
        <source>Illuminant</source>
        <translation>Iluminante</translation>
    </message>
    <message>
        <source>Models must be made for it. Each has its own check tile reference.</source>
        <translation>Cada uno necesita sus modelos y su referencia de la placa.</translation>
    </message>
    <message>
        <source>Grading only</source>
        <translation>Solo clasificar</translation>
    </message>
    <message>
        <source>Hides Collect and Train.</source>
        <translation>Oculta Recopilar y Entrenar.</translation>
    </message>
    <message>
        <source>Click the box, then press the pedal.</source>
        <translation>Haga clic en el cuadro y pise el pedal.</translation>
    </message>
    <message>
        <source>The installer has set this station to grading only.</source>
        <translation>El instalador configuró este puesto solo para clasificar.</translation>
    </message>
</context>
<context>
    <name>TableExportButton</name>
    <message>
        <source>CSV table…</source>
        <translation>Tabla CSV…</translation>
    </message>
    <message>
        <source>XLSX workbook…</source>
        <translation>Libro XLSX…</translation>
    </message>
    <message>
        <source>Saved {file}</source>
        <translation>Se guardó {file}</translation>
    </message>
</context>
<context>
    <name>TagBar</name>
    <message>
        <source>Scan (Ctrl+B)</source>
        <translation>Escanear (Ctrl+B)</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Bale</source>
        <translation>Fardo</translation>
    </message>
</context>
<context>
    <name>TermsDialog</name>
    <message>
        <source>Specification and prices</source>
        <translation>Especificación y precios</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>There are no products yet. Train or import a model first.</source>
        <translation>Aún no hay productos. Entrene o importe antes un modelo.</translation>
    </message>
</context>
<context>
    <name>TermsEditor</name>
    <message>
        <source>Add a limit</source>
        <translation>Añadir un límite</translation>
    </message>
    <message>
        <source>Shares, means and the overall grade go by weight</source>
        <translation>Las proporciones, las medias y el grado global van por peso</translation>
    </message>
    <message>
        <source>Samples have a bale id and a weight, and lots a supplier</source>
        <translation>Las muestras llevan fardo y peso, y los lotes, proveedor</translation>
    </message>
    <message>
        <source>A price is 0 or more, with at most six decimals.</source>
        <translation>Un precio es 0 o más, con seis decimales como máximo.</translation>
    </message>
    <message>
        <source>{text} could be {whole} or {decimal}. Type one of those.</source>
        <translation>{text} puede ser {whole} o {decimal}. Escriba uno de los dos.</translation>
    </message>
    <message>
        <source>A lot passes when it meets every limit. Closed lots keep their result.</source>
        <translation>Un lote cumple si respeta todos los límites. Los lotes cerrados conservan su resultado.</translation>
    </message>
    <message>
        <source>Prices are for a kilogram. A lot with a grade that has no price gets no value.</source>
        <translation>Los precios son por kilogramo. Un lote con un grado sin precio queda sin importe.</translation>
    </message>
    <message>
        <source>What else is noted of each lot, such as village or contract. One name a line.</source>
        <translation>Qué más se anota de cada lote, como la localidad o el contrato. Un nombre por línea.</translation>
    </message>
    <message>
        <source>With prices, or shares by weight, they always do.</source>
        <translation>Con precios, o con proporciones por peso, siempre los llevan.</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>Moneda</translation>
    </message>
    <message>
        <source>Specification</source>
        <translation>Especificación</translation>
    </message>
    <message>
        <source>Price list</source>
        <translation>Lista de precios</translation>
    </message>
    <message>
        <source>Bales and lots</source>
        <translation>Fardos y lotes</translation>
    </message>
</context>
<context>
    <name>Tickets</name>
    <message>
        <source>{shown} of {count} values. The lot&apos;s export has them all.</source>
        <translation>{shown} de {count} valores. La exportación del lote los tiene todos.</translation>
    </message>
    <message>
        <source>Only a sample that is graded or rejected gets a ticket.</source>
        <translation>Solo tiene etiqueta una muestra clasificada o no aceptada.</translation>
    </message>
    <message>
        <source>Bale tickets: {lot}</source>
        <translation>Etiquetas: {lot}</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Grader</source>
        <translation>Clasificador</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>Simulado</translation>
    </message>
</context>
<context>
    <name>TileChart</name>
    <message>
        <source>Check tile</source>
        <translation>Placa de control</translation>
    </message>
    <message>
        <source>Time of check</source>
        <translation>Hora del control</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>Tolerancia</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Hora</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>Operador</translation>
    </message>
</context>
<context>
    <name>TotalsPane</name>
    <message>
        <source>Day</source>
        <translation>Día</translation>
    </message>
    <message>
        <source>Supplier</source>
        <translation>Proveedor</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Muestras</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Amount</source>
        <translation>Importe</translation>
    </message>
    <message>
        <source>Product</source>
        <translation>Producto</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Nothing was graded on this day.</source>
        <translation>Ese día no se clasificó nada.</translation>
    </message>
    <message>
        <source>Export the totals</source>
        <translation>Exportar los totales</translation>
    </message>
    <message>
        <source>Totals {day}</source>
        <translation>Totales {day}</translation>
    </message>
    <message>
        <source>Samples: {count}</source>
        <translation>Muestras: {count}</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>Simulado</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>En espera</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>No aceptado</translation>
    </message>
    <message>
        <source>lot open</source>
        <translation>lote abierto</translation>
    </message>
    <message>
        <source>failed the specification</source>
        <translation>no cumple la especificación</translation>
    </message>
    <message>
        <source>not passed yet</source>
        <translation>aún sin aprobar</translation>
    </message>
</context>
<context>
    <name>TracePane</name>
    <message>
        <source>Recompute</source>
        <translation>Recalcular</translation>
    </message>
    <message>
        <source>Grade the stored readings with the stored model again</source>
        <translation>Volver a clasificar las lecturas guardadas con el modelo guardado</translation>
    </message>
    <message>
        <source>Select a sample to see what its verdict rests on.</source>
        <translation>Seleccione una muestra para ver en qué se basa su resultado.</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Trazabilidad</translation>
    </message>
    <message>
        <source>Grade</source>
        <translation>Grado</translation>
    </message>
    <message>
        <source>Weight (kg)</source>
        <translation>Peso (kg)</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>The model said</source>
        <translation>Según el modelo</translation>
    </message>
    <message>
        <source>Probability</source>
        <translation>Probabilidad</translation>
    </message>
    <message>
        <source>Rejected</source>
        <translation>No aceptado</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>Decisión</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Lote</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>Medida</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>Esquema</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modelo</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>Calibración</translation>
    </message>
    <message>
        <source>None recorded</source>
        <translation>No consta</translation>
    </message>
    <message>
        <source>Readings</source>
        <translation>Lecturas</translation>
    </message>
    <message>
        <source>Missing or damaged</source>
        <translation>Faltan o están dañadas</translation>
    </message>
    <message>
        <source>Readings ({count})</source>
        <translation>Lecturas ({count})</translation>
    </message>
    <message>
        <source>Recomputing…</source>
        <translation>Recalculando…</translation>
    </message>
    <message>
        <source>The same as recorded.</source>
        <translation>Coincide con lo registrado.</translation>
    </message>
    <message>
        <source>The same best guess as recorded, but a newer safeguard would now hold it back:</source>
        <translation>La mejor estimación coincide con la registrada, pero una salvaguarda más reciente ahora la retendría:</translation>
    </message>
    <message>
        <source>Not the same as recorded. The model now says:</source>
        <translation>No coincide con lo registrado. Ahora el modelo dice:</translation>
    </message>
</context>
<context>
    <name>Troubles</name>
    <message>
        <source>This is not a Leafbench project. Choose the folder that holds project.sqlite.</source>
        <translation>No es un proyecto de Leafbench. Elija la carpeta que contiene project.sqlite.</translation>
    </message>
    <message>
        <source>Another Leafbench has this open. Close it there first.</source>
        <translation>Está abierto en otro Leafbench. Ciérrelo allí primero.</translation>
    </message>
    <message>
        <source>This needs a newer release of Leafbench.</source>
        <translation>Se necesita una versión más reciente de Leafbench.</translation>
    </message>
    <message>
        <source>This is read-only. Use a folder that you may write to.</source>
        <translation>Es de solo lectura. Use una carpeta en la que pueda escribir.</translation>
    </message>
    <message>
        <source>The disk is full. Free some space and try again.</source>
        <translation>El disco está lleno. Libere espacio y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The disk failed. Check that it is there and not full.</source>
        <translation>Falló el disco. Compruebe que está conectado y que no está lleno.</translation>
    </message>
    <message>
        <source>The database is damaged. Restore the project from a backup.</source>
        <translation>La base de datos está dañada. Restaure una copia de seguridad.</translation>
    </message>
    <message>
        <source>This is missing or damaged. Import it again, or restore a backup.</source>
        <translation>Falta o está dañado. Vuelva a importarlo o restaure una copia de seguridad.</translation>
    </message>
</context>
<context>
    <name>ValueSections</name>
    <message>
        <source>Mean</source>
        <translation>Media</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>Mínimo</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>Máximo</translation>
    </message>
    <message>
        <source>One sample, 95 %</source>
        <translation>Una muestra, 95 %</translation>
    </message>
    <message>
        <source>With a value</source>
        <translation>Con valor</translation>
    </message>
    <message>
        <source>Predicted values</source>
        <translation>Valores predichos</translation>
    </message>
    <message>
        <source>Each sample&apos;s values, with 95 % intervals</source>
        <translation>Valores de cada muestra, con intervalos del 95 %</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>Muestra</translation>
    </message>
</context>
<context>
    <name>ValueWords</name>
    <message>
        <source>Not known</source>
        <translation>Sin dato</translation>
    </message>
    <message>
        <source>Out of range</source>
        <translation>Fuera de rango</translation>
    </message>
    <message>
        <source>Weak model</source>
        <translation>Modelo débil</translation>
    </message>
    <message>
        <source>95 %: {low} to {high}</source>
        <translation>95 %: {low} a {high}</translation>
    </message>
</context>
<context>
    <name>VerdictPane</name>
    <message>
        <source>Bale, weight and note…</source>
        <translation>Fardo, peso y nota…</translation>
    </message>
    <message>
        <source>Measure again…</source>
        <translation>Medir de nuevo…</translation>
    </message>
    <message>
        <source>Move to another lot…</source>
        <translation>Pasar a otro lote…</translation>
    </message>
    <message>
        <source>Void…</source>
        <translation>Anular…</translation>
    </message>
    <message>
        <source>Go to Train</source>
        <translation>Ir a Entrenar</translation>
    </message>
    <message>
        <source>A refused sample is measured again, not settled.</source>
        <translation>Una medición no válida se repite; no se resuelve a mano.</translation>
    </message>
    <message>
        <source>Choose a sample with ↑ ↓ first.</source>
        <translation>Elija antes una muestra con ↑ ↓.</translation>
    </message>
    <message>
        <source>The scheme&apos;s limits decide, by the figures shown.</source>
        <translation>Deciden los límites del esquema, según las cifras mostradas.</translation>
    </message>
    <message>
        <source>Type your name first.</source>
        <translation>Escriba primero su nombre.</translation>
    </message>
    <message>
        <source>This lot is closed. Reopen it to change a sample.</source>
        <translation>Este lote está cerrado. Reábralo para cambiar una muestra.</translation>
    </message>
    <message>
        <source>This sample is void.</source>
        <translation>Esta muestra está anulada.</translation>
    </message>
    <message>
        <source>“{sample}” is now in the lot {lot}.</source>
        <translation>«{sample}» está ahora en el lote {lot}.</translation>
    </message>
    <message>
        <source>The verdict appears here</source>
        <translation>Aquí aparece el resultado</translation>
    </message>
    <message>
        <source>Give your name, scan a lot, and follow the line above the large button.</source>
        <translation>Indique su nombre, escanee un lote y siga la indicación que hay sobre el botón grande.</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>Midiendo…</translation>
    </message>
    <message>
        <source>The verdict follows the last reading.</source>
        <translation>El veredicto llega tras la última lectura.</translation>
    </message>
    <message>
        <source>No model to grade with yet</source>
        <translation>Aún no hay un modelo para clasificar</translation>
    </message>
    <message>
        <source>Collect labelled samples, train a model and approve it, or import one.</source>
        <translation>Recopile muestras etiquetadas, entrene un modelo y apruébelo, o importe uno.</translation>
    </message>
    <message>
        <source>Ask the analyst for a project with an approved model.</source>
        <translation>Pida al analista un proyecto con un modelo aprobado.</translation>
    </message>
</context>
<context>
    <name>VerdictView</name>
    <message>
        <source>By hand</source>
        <translation>A mano</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>Corregir</translation>
    </message>
    <message>
        <source>Saved at {time}</source>
        <translation>Guardado a las {time}</translation>
    </message>
    <message>
        <source>Confirm or change</source>
        <translation>Confirmar o cambiar</translation>
    </message>
    <message>
        <source>Settle</source>
        <translation>Resolver</translation>
    </message>
    <message>
        <source>{first}
or {second}</source>
        <translation>{first}
o {second}</translation>
    </message>
    <message>
        <source>Send to
the laboratory</source>
        <translation>Enviar al
laboratorio</translation>
    </message>
    <message>
        <source>Grade by hand</source>
        <translation>Clasificar a mano</translation>
    </message>
    <message>
        <source>Measure again</source>
        <translation>Mida de nuevo</translation>
    </message>
    <message>
        <source>The model said: {grade} ({status}). Decided by {name}.</source>
        <translation>Según el modelo: {grade} ({status}). Decidió {name}.</translation>
    </message>
    <message>
        <source>The model does not know such a spectrum. Try another scan first.</source>
        <translation>El modelo no conoce un espectro así. Pruebe antes con otra lectura.</translation>
    </message>
    <message>
        <source>It meets every limit of the best grade of its kind.</source>
        <translation>Cumple todos los límites del mejor grado de su tipo.</translation>
    </message>
    <message>
        <source>It lies between two grades. Look at it, and settle it.</source>
        <translation>Está entre dos grados. Examínela y resuélvala.</translation>
    </message>
    <message>
        <source>Distance from {grade}: {distance}. The limit is 1.</source>
        <translation>Distancia a {grade}: {distance}. El límite es 1.</translation>
    </message>
</context>
<context>
    <name>Views</name>
    <message>
        <source>Dataset to compare with</source>
        <translation>Conjunto de datos con el que comparar</translation>
    </message>
    <message>
        <source>Compare with…</source>
        <translation>Comparar con…</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Welcome to Leafbench</source>
        <translation>Le damos la bienvenida a Leafbench</translation>
    </message>
    <message>
        <source>A project is a folder that holds your samples, models and grades.</source>
        <translation>Un proyecto es una carpeta que guarda sus muestras, modelos y grados.</translation>
    </message>
    <message>
        <source>Open a project…</source>
        <translation>Abrir un proyecto…</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>Nuevo proyecto…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>Probar la demostración</translation>
    </message>
</context>
<context>
    <name>WhyCard</name>
    <message>
        <source>Working it out…</source>
        <translation>Calculando…</translation>
    </message>
    <message>
        <source>No model that is now in use had a part in this verdict.</source>
        <translation>Ningún modelo en uso intervino en este resultado.</translation>
    </message>
    <message>
        <source>Ctrl+E shows the next.</source>
        <translation>Ctrl+E muestra el siguiente.</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>The instrument does not answer. Check that it is on, and try again.</source>
        <translation>El instrumento no responde. Compruebe que está encendido y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The instrument&apos;s answer broke off. Try again.</source>
        <translation>La respuesta del instrumento se cortó. Vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The instrument&apos;s answer was damaged. Check the cable, and try again.</source>
        <translation>La respuesta del instrumento llegó dañada. Revise el cable y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The instrument is disconnected. Plug it in, and try again.</source>
        <translation>El instrumento está desconectado. Conéctelo y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The instrument cannot be reached. Check its cable, and close any other program that uses it. ({details})</source>
        <translation>No se puede acceder al instrumento. Revise su cable y cierre cualquier otro programa que lo use. ({details})</translation>
    </message>
    <message>
        <source>Another device answered. Check which instrument is plugged in. ({details})</source>
        <translation>Respondió otro dispositivo. Compruebe qué instrumento está conectado. ({details})</translation>
    </message>
    <message>
        <source>The instrument needs calibrating. Calibrate it to go on.</source>
        <translation>El instrumento necesita calibración. Calíbrelo para continuar.</translation>
    </message>
    <message>
        <source>The calibration failed. Check the reference, and try again. ({details})</source>
        <translation>La calibración falló. Revise el patrón y vuelva a intentarlo. ({details})</translation>
    </message>
    <message>
        <source>Too much light reached the instrument. Shield it from other light, and try again.</source>
        <translation>Llegó demasiada luz al instrumento. Protéjalo de otras luces y vuelva a intentarlo.</translation>
    </message>
    <message>
        <source>The battery is empty. Change it, or plug in the mains adapter.</source>
        <translation>La batería está agotada. Cámbiela o conecte el adaptador de corriente.</translation>
    </message>
    <message>
        <source>The instrument is not ready. Wait, and try again. ({details})</source>
        <translation>El instrumento no está listo. Espere y vuelva a intentarlo. ({details})</translation>
    </message>
    <message>
        <source>The instrument reports a fault. If it stays, tell the analyst. ({details})</source>
        <translation>El instrumento indica un fallo. Si persiste, avise al analista. ({details})</translation>
    </message>
    <message>
        <source>The picture is blurred. Keep the sample still, or focus the lens.</source>
        <translation>La imagen está borrosa. Mantenga quieta la muestra o enfoque el objetivo.</translation>
    </message>
    <message>
        <source>There is glare on the sample. Dim the lamp, or shade the bench.</source>
        <translation>Hay reflejos en la muestra. Atenúe la lámpara o dé sombra a la mesa.</translation>
    </message>
    <message>
        <source>The picture is too dark. Check that the lamp is on.</source>
        <translation>La imagen es demasiado oscura. Compruebe que la lámpara está encendida.</translation>
    </message>
    <message>
        <source>There seems to be more than one leaf. Lay down one at a time, flat.</source>
        <translation>Parece haber más de una hoja. Colóquelas de una en una, extendidas.</translation>
    </message>
    <message>
        <source>No sample is in view. Put one under the camera.</source>
        <translation>No se ve ninguna muestra. Ponga una bajo la cámara.</translation>
    </message>
    <message>
        <source>“{text}” could be {0} or {1} kg. Type one of those.</source>
        <translation>«{text}» puede ser {0} o {1} kg. Escriba uno de los dos.</translation>
    </message>
    <message>
        <source>A weight is a number of kilograms above 0, not “{text}”.</source>
        <translation>El peso es un número de kilogramos mayor que 0, no «{text}».</translation>
    </message>
    <message>
        <source>The picture shows no texture. Check that the sample fills the view, in focus.</source>
        <translation>La imagen no muestra textura. Compruebe que la muestra llena el encuadre y está enfocada.</translation>
    </message>
    <message>
        <source>The reading cannot be read. Measure the sample again.</source>
        <translation>No se puede leer la medición. Mida de nuevo la muestra.</translation>
    </message>
    <message>
        <source>This reading does not fit the model. Check the product and the instrument.</source>
        <translation>Esta lectura no es compatible con el modelo. Revise el producto y el instrumento.</translation>
    </message>
    <message>
        <source>The leaf runs out of the picture, or touches a mark or the chart. Move it in.</source>
        <translation>La hoja se sale de la imagen, o toca una marca o la carta de color. Céntrela.</translation>
    </message>
    <message>
        <source>Something touches the leaf, such as a hand. Leave it lying alone.</source>
        <translation>Algo toca la hoja, por ejemplo una mano. Déjela sola.</translation>
    </message>
    <message>
        <source>The mat gives no scale. Lay it flat, with its marks in view.</source>
        <translation>El tapete no da la escala. Déjelo plano, con sus marcas a la vista.</translation>
    </message>
    <message>
        <source>The colour chart cannot be used. Light it evenly, without glare.</source>
        <translation>No se puede usar la carta de color. Ilumínela de forma uniforme y sin reflejos.</translation>
    </message>
    <message>
        <source>Something seems to lie on the leaf, such as a pen or another leaf. Take it off, or grade the leaf by hand.</source>
        <translation>Parece que hay algo sobre la hoja, como un bolígrafo u otra hoja. Retírelo, o clasifique la hoja a mano.</translation>
    </message>
    <message>
        <source>Too many grains lie in clumps. Spread them out.</source>
        <translation>Hay demasiados granos amontonados. Sepárelos.</translation>
    </message>
    <message>
        <source>No whole grains stand out, so more may be broken than is shown.</source>
        <translation>No se distinguen granos enteros, así que puede haber más quebrados de lo indicado.</translation>
    </message>
    <message>
        <source>Darker than the samples the model knows. Check the light, or grade it by hand.</source>
        <translation>Más oscura que las muestras que conoce el modelo. Revise la luz o clasifíquela a mano.</translation>
    </message>
    <message>
        <source>Brighter than the samples the model knows. Check the light, or grade it by hand.</source>
        <translation>Más clara que las muestras que conoce el modelo. Revise la luz o clasifíquela a mano.</translation>
    </message>
    <message>
        <source>The light seems to have another colour. Check the lamp, or grade it by hand.</source>
        <translation>La luz parece tener otro color. Revise la lámpara o clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>The model does not know this colour. Grade it by hand.</source>
        <translation>El modelo no conoce este color. Clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>This looks like another product. Check the product, or grade it by hand.</source>
        <translation>Parece otro producto. Revise el producto o clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>The model has not been proved on this instrument. Use the usual one, or ask the analyst to transfer the model.</source>
        <translation>El modelo no se ha validado en este instrumento. Use el habitual o pida al analista que transfiera el modelo.</translation>
    </message>
    <message>
        <source>The picture is framed unlike those the model knows. Set the camera&apos;s size and region as they were, or grade it by hand.</source>
        <translation>La imagen tiene un encuadre que el modelo no conoce. Restablezca el tamaño y la región de la cámara, o clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>The picture has too few pixels. Use the original photo or a higher resolution, or grade it by hand.</source>
        <translation>La imagen tiene muy pocos píxeles. Use la foto original o una resolución mayor, o clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>It is like none of the model&apos;s grades. Grade it by hand.</source>
        <translation>No se parece a ningún grado del modelo. Clasifíquela a mano.</translation>
    </message>
    <message>
        <source>A value lies outside the calibrated range. Send the sample to the laboratory.</source>
        <translation>Un valor queda fuera del intervalo calibrado. Envíe la muestra al laboratorio.</translation>
    </message>
    <message>
        <source>It lies between the two, and may be a blend. Grade it by hand.</source>
        <translation>Queda entre los dos y puede ser una mezcla. Clasifíquela a mano.</translation>
    </message>
    <message>
        <source>This model is not shown to beat chance. Grade by hand, and tell the analyst.</source>
        <translation>No está demostrado que este modelo supere al azar. Clasifique a mano y avise al analista.</translation>
    </message>
    <message>
        <source>It meets no grade of the scheme.</source>
        <translation>No cumple ningún grado del esquema.</translation>
    </message>
    <message>
        <source>The printed mat has not been measured. Have the camera&apos;s scale calibrated.</source>
        <translation>El tapete impreso no se ha medido. Pida que se calibre la escala de la cámara.</translation>
    </message>
    <message>
        <source>The camera&apos;s colour is not calibrated for this light.</source>
        <translation>El color de la cámara no está calibrado para esta luz.</translation>
    </message>
    <message>
        <source>The model does not know such a spectrum. Measure again, or grade it by hand.</source>
        <translation>El modelo no conoce un espectro así. Mida de nuevo o clasifique la muestra a mano.</translation>
    </message>
    <message>
        <source>Graded</source>
        <translation>Clasificada</translation>
    </message>
    <message>
        <source>Borderline</source>
        <translation>Dudosa</translation>
    </message>
    <message>
        <source>Unfamiliar</source>
        <translation>Desconocida</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>No válida</translation>
    </message>
</context>
<context>
    <name>_Choice</name>
    <message>
        <source>Not set</source>
        <translation>Sin definir</translation>
    </message>
</context>
<context>
    <name>_PathField</name>
    <message>
        <source>Choose…</source>
        <translation>Elegir…</translation>
    </message>
</context>
<context>
    <name>_Typed</name>
    <message>
        <source>Not set</source>
        <translation>Sin definir</translation>
    </message>
</context>
</TS>
