<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="144" columns="16">
 <image source="tiles.png" width="256" height="144"/>
 <tile id="32">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="32" duration="300"/>
   <frame tileid="48" duration="300"/>
   <frame tileid="64" duration="300"/>
   <frame tileid="80" duration="300"/>
  </animation>
 </tile>
 <tile id="33">
  <animation>
   <frame tileid="33" duration="300"/>
   <frame tileid="49" duration="300"/>
   <frame tileid="65" duration="300"/>
   <frame tileid="81" duration="300"/>
  </animation>
 </tile>
 <tile id="34">
  <animation>
   <frame tileid="34" duration="300"/>
   <frame tileid="50" duration="300"/>
   <frame tileid="66" duration="300"/>
   <frame tileid="82" duration="300"/>
  </animation>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="35" duration="300"/>
   <frame tileid="51" duration="300"/>
   <frame tileid="67" duration="300"/>
   <frame tileid="83" duration="300"/>
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="300"/>
   <frame tileid="52" duration="300"/>
   <frame tileid="68" duration="300"/>
   <frame tileid="84" duration="300"/>
  </animation>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="37" duration="300"/>
   <frame tileid="53" duration="300"/>
   <frame tileid="69" duration="300"/>
   <frame tileid="85" duration="300"/>
  </animation>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="38" duration="300"/>
   <frame tileid="54" duration="300"/>
   <frame tileid="70" duration="300"/>
   <frame tileid="86" duration="300"/>
  </animation>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="39" duration="300"/>
   <frame tileid="55" duration="300"/>
   <frame tileid="71" duration="300"/>
   <frame tileid="87" duration="300"/>
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="300"/>
   <frame tileid="56" duration="300"/>
   <frame tileid="72" duration="300"/>
   <frame tileid="88" duration="300"/>
  </animation>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="41" duration="300"/>
   <frame tileid="57" duration="300"/>
   <frame tileid="73" duration="300"/>
   <frame tileid="89" duration="300"/>
  </animation>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="42" duration="300"/>
   <frame tileid="58" duration="300"/>
   <frame tileid="74" duration="300"/>
   <frame tileid="90" duration="300"/>
  </animation>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="43" duration="300"/>
   <frame tileid="59" duration="300"/>
   <frame tileid="75" duration="300"/>
   <frame tileid="91" duration="300"/>
  </animation>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="44" duration="300"/>
   <frame tileid="60" duration="300"/>
   <frame tileid="76" duration="300"/>
   <frame tileid="92" duration="300"/>
  </animation>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="45" duration="300"/>
   <frame tileid="61" duration="300"/>
   <frame tileid="77" duration="300"/>
   <frame tileid="93" duration="300"/>
  </animation>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="46" duration="300"/>
   <frame tileid="62" duration="300"/>
   <frame tileid="78" duration="300"/>
   <frame tileid="94" duration="300"/>
  </animation>
 </tile>
 <tile id="47">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="47" duration="300"/>
   <frame tileid="63" duration="300"/>
   <frame tileid="79" duration="300"/>
   <frame tileid="95" duration="300"/>
  </animation>
 </tile>
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
