<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es" sourcelanguage="en">
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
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
        <source>Station settings…</source>
        <translation>Ajustes del puesto…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Salir</translation>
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
    <name>_Choice</name>
    <message>
        <source>Not set</source>
        <translation>Sin definir</translation>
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
